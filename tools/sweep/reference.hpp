#pragma once

#include <vector>

#include <firenet/solver.hpp>

namespace firenet {

// Whether this is one of the registry's exact solvers.
bool is_exact(const Solver& solver);

// Agreement proves something only between two different methods, one of them known to be exact.
// Returns a fast solver of layouts that makes it so, or null if the solvers need none.
const Solver* missing_reference(const std::vector<const Solver*>& solvers);

}  // namespace firenet
