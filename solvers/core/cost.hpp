#pragma once

#include <firenet/solver.hpp>

namespace firenet {

struct Workload {
  Shape shape;
  bool are_layouts;
  bool in_runs;

  double cells() const { return shape.cells(); }
};

// About how long an exact built-in solver takes for a random board, as one of many. These are fixed
// formulas, so that the choice of default solvers is the same on every machine.
double rough_nanoseconds(const Solver& solver, const Workload& work);

}  // namespace firenet
