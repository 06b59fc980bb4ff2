#include "cli/bench_points.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text/numbers.hpp"
#include "boards/space/families.hpp"
#include "cli/measure_options.hpp"
#include "cli/terminal.hpp"
#include "commands/bench/suite_file.hpp"

namespace firenet::cli {
namespace {

using VisitPoint = std::function<void(const bench::Point&, const Space&)>;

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
        const Space space = plan_of(request).space(0, progress_bar());
        if (std::ranges::count(seen, scope_of(space)) != 0) continue;
        visit({seen.emplace_back(scope_of(space)).sizes(), density, family, line}, space);
      }
    }
  }
}

// The boards of files are a point for each shape, so that the output of any generator gives a
// curve.
void visit_shapes(const SpaceRequest& request, const std::string& line, const VisitPoint& visit) {
  const Space space = plan_of(request).space(0, progress_bar());
  if (space.size() == 0) throw input_error("found none to time among {}", space.description());
  for (const Part& part : parts_of(space)) {
    Scope scope = scope_of(space);
    scope.shapes = {part.shape};
    visit({to_string(part.shape), "", "", line},
          joined({part}, scope.describe(counted(part.ranks, "board"))));
  }
}

SpaceRequest request_to_time(const Arguments& arguments, Shape usual) {
  return request_of(arguments, own_measures_of(arguments, {&space_flag("where")}, 0), {{usual}});
}

void visit_line(const bench::SuiteLine& line, const Arguments& command_line, Shape usual,
                const VisitPoint& visit) {
  Arguments arguments = parse_arguments(
      {.name = "bench", .summary = "", .options = space_flags() + problem_options()}, line.words,
      "firenet bench");
  if (!has_space(arguments))
    throw input_error("{} has no space; write one after the colon, such as 6 --sample 1000",
                      line.name);
  for (const Option* files : {&space_flag("input"), &measure_plugin_flag()}) {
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

}  // namespace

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

}  // namespace firenet::cli
