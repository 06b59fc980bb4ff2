#include <algorithm>

#include "bench/lineup.hpp"
#include "bench/race.hpp"
#include "cli/signals.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "space/families.hpp"

namespace firenet::cli {
namespace {

const auto kRepetitions =
    integer({"--repetitions", "N",
             "Time each solver N times, in mixed order (default: 9, or fewer if slow)"},
            2, 1000);

// The values of an option that may be a list. One that is not given has one, which is empty.
std::vector<std::string> values_of(const Arguments& arguments, const Option& option) {
  if (!arguments.has(option)) return {""};
  std::vector<std::string> values = split_at_commas(arguments.texts(option).back());
  if (values.empty() || std::ranges::count(values, "") != 0)
    throw InputError(option.name + " has an empty value; write a list as A,B");
  return values;
}

// The arguments, as if that point alone had been asked for.
Arguments arguments_at(Arguments arguments, const bench::Point& point) {
  const auto is_pattern = [](const std::string& family) {
    return !family.empty() && find_family(family).is_pattern();
  };
  // A sample is meant for those of the families that have more than one board.
  if (is_pattern(point.family) &&
      !std::ranges::all_of(values_of(arguments, space_option("--family")), is_pattern)) {
    arguments.set(space_option("--sample"), {});
    arguments.set(space_option("--seed"), {});
  }
  for (const auto& [name, value] :
       {std::pair("SIZE", point.size), {"--density", point.density}, {"--family", point.family}}) {
    if (!value.empty()) arguments.set(space_option(name), {value});
  }
  return arguments;
}

// Without a space: the two ways in which layouts reach a solver.
std::vector<std::pair<bench::Point, Space>> points_of(const Arguments& arguments, Shape usual) {
  std::vector<std::pair<bench::Point, Space>> points;
  if (!has_space(arguments)) {
    if (usual.cells() <= 52) points.emplace_back(bench::Point(), Space(usual));
    points.emplace_back(bench::Point(), Space(usual, {.sample = Sample{1 << 24}}));
    return points;
  }
  for (const std::string& family : values_of(arguments, space_option("--family"))) {
    for (const std::string& density : values_of(arguments, space_option("--density"))) {
      for (const std::string& size : values_of(arguments, kSizes)) {
        const Space space = space_of(arguments_at(arguments, {size, density, family}), {{usual}});
        const Scope& scope = scope_of(space);
        if (std::ranges::any_of(points,
                                [&](const auto& point) { return scope_of(point.second) == scope; }))
          continue;
        points.emplace_back(bench::Point{scope.sizes(), density, family}, space);
      }
    }
  }
  return points;
}

std::vector<bench::Race> races_of(const Arguments& arguments, const SolverFiles& files) {
  // A plug-in that takes layouts one by one would need minutes for as many as the others get.
  const bool are_quick = std::ranges::all_of(
      files.plugins, [](const auto& plugin) { return plugin->has_bulk_call_for_any_layouts(); });
  const std::uint64_t layouts =
      are_quick ? bench::TimedBoards::kManyLayouts : bench::TimedBoards::kWholeSpace;
  std::vector<ChosenSolver> given = files.solvers();
  std::ranges::copy(named_solvers(arguments, files), std::back_inserter(given));
  std::vector<bench::Race> races;
  for (const auto& [point, space] :
       points_of(arguments, files.table ? files.table->shape() : Shape(6, 6)))
    races.push_back(
        {point, std::make_shared<bench::TimedBoards>(space, layouts, progress_bar()), {}});
  line_up(races, given, !arguments.has(kSolvers), remark);
  return races;
}

ExitCode run_bench(const Arguments& arguments) {
  OutputFile output(output_of(arguments));
  const std::optional<int> repetitions = arguments.get(kRepetitions);
  const SolverFiles files(arguments, 1);
  const bench::Results results = run_races(races_of(arguments, files), repetitions, progress_bar());
  print_report(output, results, format_of(arguments));
  if (format_of(arguments) != "text") {
    for (const std::string& line : wrong_solvers(results)) remark(warning("{}", line));
  }
  return wrong_solvers(results).empty() ? kSuccess : kCheckFailed;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time solvers against each other on one thread; by default, on 6x6",
          .options = space_options() + problem_options() + Options{&kSolvers} + kPluginOptions +
                     Options{&kTable} + Options{&kRepetitions, &kOutput},
          .formats = {"text", "json", "csv", "svg"},
          .examples = {"firenet bench 5 --solvers automaton,bitsliced",
                       "firenet bench 50,100,200 --sample 5 --density 0.05,0.3 -o scaling.svg",
                       "firenet bench 100,200,400 --family spiral,lattice"},
          .run = run_bench,
          .follows_extension = true};
}

}  // namespace firenet::cli
