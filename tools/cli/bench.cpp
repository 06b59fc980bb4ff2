#include "commands/bench/bench.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <functional>

#include <firenet/registry.hpp>

#include "base/text/numbers.hpp"
#include "boards/space/families.hpp"
#include "cli/measure_options.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "commands/bench/ratios.hpp"
#include "commands/bench/suite_file.hpp"

namespace firenet::cli {
namespace {

// The points of 'firenet bench': those of the space on its command line, or of each line of a
// suite.

inline const auto kSuite = text(
    {"--suite", "NAME|FILE", "Time the spaces of a suite: standard, or a file", Role::input_file});
inline const Option kOneAtATime =
    flag("--one-at-a-time", "Give every solver one board a call, as a game or a search would");

using VisitPoint = std::function<void(const bench::Point&, const Space&)>;

// Only the timing keeps to one thread.
Space space_of(const SpaceRequest& request) {
  const Context context{0, progress_bar(), remark};
  return plan_space(request, context).space(context);
}

// The values of an option that may be a list. One that is not given has one, which is empty.
std::vector<std::string> values_of(const SpaceRequest& request, const std::string& option) {
  if (!request.has(option)) return {""};
  std::vector<std::string> values = split_at_commas(request.options.at(option).back());
  if (std::ranges::count(values, "") != 0)
    throw input_error("{} has an empty value; write a list as A,B", Mention{option});
  return values;
}

// The request, as if that family and density alone had been asked for.
SpaceRequest request_at(SpaceRequest request, const std::string& family,
                        const std::string& density) {
  const auto is_pattern = [](const std::string& name) {
    return !name.empty() && find_family(name).is_pattern();
  };
  // A sample is meant for those of the families that have more than one board.
  if (is_pattern(family) && !std::ranges::all_of(values_of(request, "family"), is_pattern)) {
    request.options.erase("sample");
    request.options.erase("seed");
  }
  if (!family.empty()) request.options["family"] = {family};
  if (!density.empty()) request.options["density"] = {density};
  return request;
}

// Each combination of the listed sizes, densities and families, once.
void visit_combinations(const SpaceRequest& all, const std::string& line, const VisitPoint& visit) {
  std::vector<Scope> seen;
  for (const std::string& family : values_of(all, "family")) {
    for (const std::string& density : values_of(all, "density")) {
      for (std::size_t i = 0; i < std::max<std::size_t>(all.sizes.size(), 1); ++i) {
        SpaceRequest request = request_at(all, family, density);
        if (!all.sizes.empty()) request.sizes = {all.sizes[i]};
        const Space space = space_of(request);
        if (std::ranges::count(seen, scope_of(space)) != 0) continue;
        visit({seen.emplace_back(scope_of(space)).sizes(), density, family, line}, space);
      }
    }
  }
}

// The boards of files are a point for each shape, so that the output of any generator gives a
// curve.
void visit_shapes(const SpaceRequest& request, const std::string& line, const VisitPoint& visit) {
  const Space space = space_of(request);
  if (space.size() == 0) throw input_error("found none to time among {}", space.description());
  for (const Part& part : parts_of(space)) {
    Scope scope = scope_of(space);
    scope.shapes = {part.shape};
    visit({to_string(part.shape), "", "", line},
          joined({part}, scope.describe(counted(part.ranks, "board"))));
  }
}

SpaceRequest request_to_time(const Arguments& arguments, Shape usual) {
  return request_of(arguments, load_own_measures(arguments), {{usual}});
}

void visit_line(const bench::SuiteLine& line, const Arguments& command_line, Shape usual,
                const VisitPoint& visit) {
  Arguments arguments = parse_arguments(
      {.name = "bench", .summary = "", .options = space_flags() + problem_options()}, line.words,
      "firenet bench");
  if (!has_space(arguments))
    throw input_error("{} has no space; write one after the colon, such as 6 --sample 1000",
                      line.name);
  for (const Option* files : {&space_option("input"), &measure_plugin_flag()}) {
    std::vector<std::string> paths = arguments.texts(*files);
    for (std::string& path : paths)
      path = std::filesystem::path(command_line.get(kSuite).value()).parent_path() / path;
    arguments.set(*files, paths);
  }
  for (const Option* option : kPluginOptions) arguments.set(*option, command_line.texts(*option));
  arguments.claim_inputs();
  const SpaceRequest request = request_to_time(arguments, usual);
  if (request.has("input")) return visit_shapes(request, line.name, visit);
  visit_combinations(request, line.name, visit);
}

// `usual` is the shape where none is given. In a suite, an error from `visit` gains the place of
// the line.
void for_each_point(const Arguments& arguments, Shape usual, const VisitPoint& visit) {
  arguments.exclude(kSuite, space_flags() + problem_options());
  if (const auto suite = arguments.get(kSuite)) {
    for (const bench::SuiteLine& line : bench::read_suite(*suite)) {
      try {
        visit_line(line, arguments, usual, visit);
      } catch (const Error& error) {
        throw input_error("{}{}", line.place, message_of(error));
      }
    }
  } else if (has_space(arguments)) {
    visit_combinations(request_to_time(arguments, usual), "", visit);
  } else {
    // The two ways in which layouts reach a solver.
    if (usual.cells() <= 52 && !arguments.has(kOneAtATime)) visit({}, Space(usual));
    visit({}, Space(usual, {.sample = Sample{1 << 24}}));
  }
}

// Google Benchmark's compare.py wants nine for its U test.
constexpr int kUsualRepetitions = 9;

const auto kRepetitions = integer(
    {"--repetitions", "N", "Time each solver N times, on new boards (default: 9)"}, 2, 1000);
const auto kBaseline =
    text({"--baseline", "SOLVER", "Give ratios against this solver, and not the fastest"});
const auto kMaxRatio = decimal(
    {"--max-ratio", "R", "Fail if another plug-in takes over R times as long as the baseline"},
    0.001, 1000);

// The files, those of --solvers, and the baseline.
std::vector<ChosenSolver> given_solvers(const Arguments& arguments, const SolverFiles& files) {
  std::vector<ChosenSolver> given = files.solvers();
  if (arguments.get(kSolvers) != "none")
    std::ranges::copy(named_solvers(arguments, files), std::back_inserter(given));
  if (given.empty() && arguments.has(kSolvers))
    throw InputError("--solvers none leaves nothing to time; give --plugin or --table");
  const std::optional<std::string> baseline = arguments.get(kBaseline);
  std::vector<std::string> names;
  for (const ChosenSolver& one : given) names.push_back(one.solver->name());
  if (!baseline || std::ranges::count(names, *baseline) != 0) return given;
  for (const RegistryEntry& entry : registry()) {
    if (entry.solver->name() == baseline) given.push_back(builtin_choice(*entry.solver));
    if (std::ranges::count(names, entry.solver->name()) == 0) names.push_back(entry.solver->name());
  }
  if (std::ranges::count(names, *baseline) != 0) return given;
  throw input_error("--baseline must be one of {}, not '{}'", fmt::join(names, ", "), *baseline);
}

std::vector<bench::Race> races_of(const Arguments& arguments, const SolverFiles& files,
                                  const bench::Rules& rules) {
  const std::vector<ChosenSolver> given = given_solvers(arguments, files);
  // A gate that compares nothing could never fail.
  if (rules.max_ratio && std::ranges::none_of(given, std::bind_front(&bench::Rules::judge, rules)))
    throw InputError("--max-ratio needs a --plugin other than the baseline");
  const auto repetitions =
      static_cast<int>(arguments.get(kRepetitions).value_or(kUsualRepetitions));
  using enum bench::BoardSets::Plugins;
  const bool are_quick = std::ranges::all_of(files.plugins, &Plugin::has_bulk_call_for_any_layouts);
  const auto plugins = files.plugins.empty() ? none : are_quick ? in_bulk : one_by_one;
  const bench::BoardSets::Options options = {repetitions, plugins, arguments.has(kOneAtATime),
                                             arguments.has(kMaxRatio)};
  std::vector<bench::Race> races;
  for_each_point(
      arguments, files.table ? files.table->shape() : Shape(6, 6),
      [&](const bench::Point& point, const Space& space) {
        races.push_back(
            {point, std::make_shared<bench::BoardSets>(space, options, progress_bar()), {}});
      });
  line_up(races, given, !arguments.has(kSolvers), rules, remark);
  return races;
}

// An output that fails loses no other. Files come first, since a closed pipe ends the program.
bool write_all(const bench::Results& results, std::deque<OutputFile>& outputs,
               const std::vector<std::string>& formats) {
  bool are_written = true;
  for (const bool is_direct : {false, true}) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      try {
        if (outputs[i].is_direct() != is_direct) continue;
        if (formats[i] == "md" || formats[i] == "tex") {
          print(outputs[i], render(rows_for_paper(results), formats[i]));
        } else {
          print_report(outputs[i], results, formats[i]);
        }
      } catch (const IoError& error) {
        remark({"firenet: " + message_of(error)});
        are_written = false;
      }
    }
  }
  return are_written;
}

ExitCode run_bench(const Arguments& arguments) {
  arguments.require(kMaxRatio, kBaseline);
  const bench::Rules rules = {arguments.get(kBaseline), arguments.get(kMaxRatio)};
  const std::vector<std::string> paths =
      arguments.has(kOutputs) ? arguments.texts(kOutputs) : std::vector<std::string>{"-"};
  std::deque<OutputFile> outputs;
  for (const std::string& path : paths) outputs.emplace_back(path);
  const SolverFiles files(arguments);
  const std::vector<bench::Race> races = races_of(arguments, files, rules);
  if (races.size() > 1) defer_interrupts();  // So that the finished points are written.
  const bench::Results results = run_races(races, rules, kFlags, progress_bar());

  const std::vector<std::string>& formats = arguments.texts(kFormat);
  const bool are_written = write_all(results, outputs, formats);
  bool has_shown_text = false;
  for (std::size_t i = 0; i < paths.size(); ++i)
    has_shown_text |= paths[i] == "-" && formats[i] == "text";
  if (!has_shown_text && rules.max_ratio) {
    for (const std::string& line : gate_lines(results)) remark({line});
  } else if (!has_shown_text) {
    for (const std::string& line : failure_lines(results)) remark(warning("{}", line));
  }
  if (const auto partial = partial_line(results); partial && !has_shown_text) remark({*partial});
  if (results.stop) throw Stopped(*results.stop);
  if (!are_written) return kBadInput;
  return is_ok(results) ? kSuccess : kCheckFailed;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time solvers against each other on one thread; by default, on 6x6",
      .options = space_flags() + problem_options() + Options{&kSuite, &kSolvers} + kPluginOptions +
                 Options{&kTable, &kBaseline, &kMaxRatio, &kRepetitions, &kOneAtATime, &kOutputs},
      .formats = {"text", "json", "csv", "md", "tex", "svg"},
      .examples = {"firenet bench --suite standard --repetitions 3 -o standard.svg -o standard.csv",
                   "firenet bench 5 --solvers automaton,bitsliced",
                   "firenet bench 50,100,200 --sample 5 --density 0.05,0.3 -o scaling.svg"},
      .run = run_bench};
}

}  // namespace firenet::cli
