// The built-in solvers.
#pragma once

#include <span>
#include <string_view>

#include <firenet/solver.hpp>

namespace firenet {

struct RegistryEntry {
  const Solver* solver;
  /// False for a solver that is flawed on purpose, which nothing uses unless it is named.
  bool exact;
  /// The largest number of cells for which a sweep of every layout takes the solver by default.
  int sweep_cells;
};

/// Every built-in solver. They live until the program ends.
std::span<const RegistryEntry> registry();

/// Throws an InputError that lists the names, if none is `name`.
const Solver& find_solver(std::string_view name);

/// The exact solver that suits one call on this board best.
const Solver& default_solver(const Board& board);

}  // namespace firenet
