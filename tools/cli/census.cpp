#include "boards/census/census.hpp"

#include <firenet/error.hpp>

#include "base/text/numbers.hpp"
#include "boards/space/operations.hpp"
#include "cli/common_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const Option kUpTo = flag("--up-to", "Take every size that fits in the one given");
const Option kByWalls = flag("--by-walls", "Count by walls and answer, up to a narrow side of 9");
const Option kWithHoles =
    flag("--with-holes", "Count the boards with holes too, up to a narrow side of 7");
const auto kNoWalls =
    text({"--walls", "0", "With --with-holes, count only the boards without walls"});
const Option kDensities = {.name = "--density",
                           .value = "P,Q",
                           .help = "Add the odds where a cell is a wall with each probability",
                           .repeats = true};

ExitCode run_census(const Arguments& arguments) {
  CensusReport report{{}, arguments.has(kByWalls), {}};
  for (const std::string& list : arguments.texts(kDensities)) {
    for (const std::string& typed : split_at_commas(list))
      report.densities.push_back(parse_decimal(typed, kDensities.name, 0, 1));
  }
  if (format_of(arguments) == "csv" && report.show_walls && !report.densities.empty()) {
    throw InputError(
        "a CSV file holds one table; leave out --by-walls or --density, or use --format json");
  }
  const CensusOptions options = options_of({report.show_walls, !report.densities.empty(),
                                            arguments.has(kWithHoles), arguments.get(kNoWalls)});
  OutputFile output(output_of(arguments));
  const Shape size = arguments.get(kRequiredShape).value();
  report.spaces = take_census(arguments.has(kUpTo) ? shapes_up_to(size) : std::vector{size},
                              options, context_of(arguments));
  print_report(output, report, format_of(arguments));
  return kSuccess;
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Count the layouts with each answer exactly, up to a narrow side of 11",
          .options = {&kRequiredShape, &kUpTo, &kByWalls, &kDensities, &kWithHoles, &kNoWalls,
                      &kThreads, &kOutput},
          .formats = {"text", "json", "csv", "svg"},
          .examples = {"firenet census 8", "firenet census 4x6 --by-walls --density 0.1,0.3,0.5",
                       "firenet census 5 --with-holes"},
          .run = run_census};
}

}  // namespace firenet::cli
