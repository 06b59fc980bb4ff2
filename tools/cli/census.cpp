#include "boards/census/census.hpp"

#include <firenet/error.hpp>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

ExitCode census_and_print(const Arguments& arguments) {
  const CensusRequest request = census_request(arguments.get(kRequiredShape).value(), arguments);
  if (is_row_format(format_of(arguments)) && request.show_walls && !request.densities.empty()) {
    throw InputError(
        "this format holds one table; leave out --by-walls or --density, or use --format json");
  }
  OutputFile output(output_of(arguments));
  print_report(output, run_census(request, context_of(arguments)), format_of(arguments));
  return kSuccess;
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Count the layouts by their answers or guards, without visiting them",
          .options = Options{&kRequiredShape} + census_options() + Options{&kThreads, &kOutput},
          .formats = {"text", "json", "csv", "md", "tex", "svg"},
          .examples = {"firenet census 8", "firenet census 4x6 --by-walls --density 0.1,0.3,0.5",
                       "firenet census 5 --with-holes", "firenet census 5 --measure guards"},
          .run = census_and_print};
}

}  // namespace firenet::cli
