#include "commands/bench/bench.hpp"

#include <algorithm>
#include <deque>
#include <functional>

#include <firenet/registry.hpp>

#include "cli/measure_options.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/suites.hpp"
#include "cli/terminal.hpp"
#include "commands/bench/ratios.hpp"

namespace firenet::cli {
namespace {

const Option kOneAtATime =
    flag("--one-at-a-time", "Give every solver one board a call, as a game or a search would");

// `usual` is the shape where none is given.
void for_each_point(const Arguments& arguments, Shape usual, const VisitPoint& visit) {
  if (arguments.has(kSuite)) {
    visit_suite(arguments, SuiteUse::bench, usual, visit);
  } else if (has_space(arguments)) {
    visit_points(request_of(arguments, load_own_measures(arguments), {{usual}}), SuiteUse::bench,
                 "", visit);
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
const auto kFilter =
    text({"--benchmark_filter", "REGEX", "Time only the entries whose names in the JSON match"});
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
  const bench::Rules rules = {arguments.get(kBaseline), arguments.get(kMaxRatio),
                              arguments.get(kFilter)};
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
      .options = space_flags() + problem_options() + Options{&kSuite, &kFilter, &kSolvers} +
                 kPluginOptions +
                 Options{&kTable, &kBaseline, &kMaxRatio, &kRepetitions, &kOneAtATime, &kOutputs},
      .formats = {"text", "json", "csv", "md", "tex", "svg"},
      .examples = {"firenet bench --suite standard --repetitions 3 -o standard.svg -o standard.csv",
                   "firenet bench 5 --solvers automaton,bitsliced",
                   "firenet bench 50,100,200 --sample 5 --density 0.05,0.3 -o scaling.svg"},
      .run = run_bench};
}

}  // namespace firenet::cli
