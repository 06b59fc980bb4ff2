// Other libraries as solvers. Each call builds the library's graph, as its users would have to.
#pragma once

#include <firenet/solver.hpp>

namespace firenet::bench {

const Solver& btf_solver();
const Solver& igraph_solver();

}  // namespace firenet::bench
