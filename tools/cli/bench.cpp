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

// Without a space: the two ways in which layouts reach a solver.
std::vector<std::pair<bench::Point, Space>> points_of(const Arguments& arguments, Shape usual) {
  std::vector<std::pair<bench::Point, Space>> points;
  if (!has_space(arguments)) {
    if (usual.cells() <= 52) points.emplace_back(bench::Point(), Space(usual));
    points.emplace_back(bench::Point(), Space(usual, {.sample = Sample{1 << 24}}));
    return points;
  }
  const SpaceRequest all = request_of(arguments, {{usual}});
  for (const std::string& family : values_of(all, "family")) {
    for (const std::string& density : values_of(all, "density")) {
      for (std::size_t i = 0; i < std::max<std::size_t>(all.sizes.size(), 1); ++i) {
        SpaceRequest request = request_at(all, family, density);
        if (!all.sizes.empty()) request.sizes = {all.sizes[i]};
        const Space space = plan_space(request, remark).space(0, progress_bar());
        const auto is_same = [&](const auto& point) {
          return scope_of(point.second) == scope_of(space);
        };
        if (std::ranges::none_of(points, is_same))
          points.emplace_back(bench::Point{scope_of(space).sizes(), density, family}, space);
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
      are_quick ? bench::BoardSets::kManyLayouts : bench::BoardSets::kWholeSpace;
  std::vector<ChosenSolver> given = files.solvers();
  std::ranges::copy(named_solvers(arguments, files), std::back_inserter(given));
  std::vector<bench::Race> races;
  for (const auto& [point, space] :
       points_of(arguments, files.table ? files.table->shape() : Shape(6, 6)))
    races.push_back(
        {point, std::make_shared<bench::BoardSets>(space, layouts, progress_bar()), {}});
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
          .options = space_flags() + problem_options() + Options{&kSolvers} + kPluginOptions +
                     Options{&kTable} + Options{&kRepetitions, &kOutput},
          .formats = {"text", "json", "csv", "svg"},
          .examples = {"firenet bench 5 --solvers automaton,bitsliced",
                       "firenet bench 50,100,200 --sample 5 --density 0.05,0.3 -o scaling.svg",
                       "firenet bench 100,200,400 --family spiral,lattice"},
          .run = run_bench,
          .follows_extension = true};
}

}  // namespace firenet::cli
