// Peers as solvers. Each call of a packaged library builds its graph, as its users would have to.
#pragma once

#include <firenet/solver.hpp>

namespace firenet::bench {

// The best plain scalar program that we know, for the shapes of the suites.
const Solver& baseline_solver();
const Solver& btf_solver();
const Solver& igraph_solver();

}  // namespace firenet::bench
