#pragma once

#include <firenet/solver.hpp>

namespace firenet {

// The one instance of a built-in solver. A solver's file ends by instantiating this for its class,
// and the registry names the class without seeing it, so solvers need no headers.
template <class Algorithm>
const Solver* builtin() {
  static const Algorithm solver;
  return &solver;
}

}  // namespace firenet
