#include "census/report.hpp"
#include "cli/report.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const Option kByWalls = flag("--by-walls", "Count by walls and answer, up to a narrow side of 9");
const auto kCensusDensity =
    decimal({"--density", "P", "Add the odds where a cell is a wall with probability P"}, 0, 1);

ExitCode run_census(const Arguments& arguments) {
  CensusReport report{{}, arguments.has(kByWalls), arguments.get(kCensusDensity)};
  const CensusOptions options{report.show_walls || report.density, threads_of(arguments)};
  OutputFile output(output_of(arguments));
  ProgressBar bar("steps");
  report.spaces = take_census(shapes_of(arguments, arguments.get(kRequiredShape).value()), options,
                              bar.stages());
  bar.wipe();
  print_report(output, report, format_of(arguments));
  return kSuccess;
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Count the layouts with each answer exactly, up to a narrow side of 10",
          .options = {&kRequiredShape, &kUpTo, &kByWalls, &kCensusDensity, &kThreads, &kOutput},
          .formats = {"text", "json", "csv"},
          .examples = {"firenet census 8", "firenet census 4x6 --by-walls --density 0.3"},
          .run = run_census};
}

}  // namespace firenet::cli
