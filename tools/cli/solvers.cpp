#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "base/text/json.hpp"
#include "cli/common_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

std::string as_text() {
  std::string text;
  for (const auto& [solver, exact, sweep_cells] : registry()) {
    text +=
        fmt::format("{:<14}{}\n{:14}Takes {}. {}.\n", solver->name(), solver->description(), "",
                    to_string(solver->limits()),
                    exact ? fmt::format("Sweeps all layouts by default up to {} cells", sweep_cells)
                          : "Used only when named");
  }
  return text;
}

std::string as_json() {
  Json list = Json::array();
  for (const auto& [solver, exact, sweep_cells] : registry()) {
    const Limits& limits = solver->limits();
    list.push_back({{"name", solver->name()},
                    {"description", solver->description()},
                    {"exact", exact},
                    {"max_narrow_side", limits.narrow_side},
                    {"max_cells", limits.cells},
                    {"holes", limits.holes},
                    {"sweep_cells", sweep_cells}});
  }
  return to_text(Json{{"version", kJsonVersion}, {"solvers", list}});
}

ExitCode run_solvers(const Arguments& arguments) {
  print(output_of(arguments), format_of(arguments) == "json" ? as_json() : as_text());
  return kSuccess;
}

}  // namespace

Command solvers_command() {
  return {.name = "solvers",
          .summary = "List the solvers and their limits",
          .options = {&kOutput},
          .formats = {"text", "json"},
          .examples = {"firenet solvers"},
          .run = run_solvers};
}

}  // namespace firenet::cli
