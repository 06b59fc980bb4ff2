// The solvers that a command is given: by name, as plug-ins, or as a table.
#pragma once

#include <memory>

#include <firenet/table.hpp>

#include "cli/common_options.hpp"
#include "commands/sweep/lineup.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::cli {

inline const auto kSolvers =
    text({"--solvers", "A,B", "Take these built-in solvers (default: those that suit the boards)"});
inline const auto kTable =
    text({"--table", "FILE", "Take this table as a solver", Role::input_file});
inline const Option kPlugin = {"--plugin", "FILE",
                               "Take your own function: a C, C++ or Rust file, or a library",
                               Role::input_file, true};
inline const auto kPluginSeconds =
    decimal({"--time-limit", "S", "Seconds for one call of a plug-in's function (default: 10)"},
            0.001, 1e9);
inline const auto kPluginMemory =
    integer({"--memory-limit", "MIB", "Memory of a plug-in on one thread (default: its share)"}, 1,
            1 << 30);
inline const Option kDebug =
    flag("--debug", "Build a C or C++ plug-in with symbols, AddressSanitizer and UBSan");
inline const Options kPluginOptions = {&kPlugin, &kPluginSeconds, &kPluginMemory};

// For the process of each thread.
RunLimits plugin_limits_of(const Arguments& arguments);

// The plug-ins and the table, which it owns.
struct SolverFiles {
  explicit SolverFiles(const Arguments& arguments);

  std::vector<ChosenSolver> solvers() const;

  std::vector<std::unique_ptr<Plugin>> plugins;
  std::unique_ptr<Table> table;
};

// Those of --solvers. It may name a file too, which changes nothing.
std::vector<ChosenSolver> named_solvers(const Arguments& arguments, const SolverFiles& files);

}  // namespace firenet::cli
