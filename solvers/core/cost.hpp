#pragma once

#include <firenet/solver.hpp>

namespace firenet {

// About how long an exact built-in solver takes for a random board, as one of many. These are fixed
// formulas, so that the choice of default solvers is the same on every machine.
double rough_nanoseconds(const Solver& solver, Shape shape);

}  // namespace firenet
