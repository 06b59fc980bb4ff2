#include "census/report.hpp"
#include "cli/command.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

ExitCode run(const Arguments& arguments) {
  CensusReport report{{}, arguments.has("--by-walls"), arguments.decimal("--density", 0, 1)};
  const CensusOptions options{report.show_walls || report.density, arguments.threads()};
  OutputFile output(arguments.output());
  ProgressBar bar("steps");
  report.spaces = take_census(arguments.shapes(), options, bar.stages());
  bar.wipe();
  print_report(output, report, arguments.format());
  return kSuccess;
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Count the layouts with each answer exactly, up to a narrow side of 10",
          .operands = {{.name = "SHAPE", .help = kShapeHelp, .required = true}},
          .options = {kUpToOption,
                      {"--by-walls", "", "Count by walls and answer, up to a narrow side of 9"},
                      {"--density", "P", "Add the odds where a cell is a wall with probability P"},
                      kThreadsOption,
                      kOutputOption},
          .formats = {"text", "json", "csv"},
          .examples = {"firenet census 8", "firenet census 4x6 --by-walls --density 0.3"},
          .run = run};
}

}  // namespace firenet::cli
