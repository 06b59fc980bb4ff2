#pragma once

#include "core/batch.hpp"

namespace firenet {

struct Workload {
  Shape shape;
  Form form;

  bool in_runs() const { return form == Form::run; }
  bool are_layouts() const { return form == Form::run || form == Form::layouts; }
  double cells() const { return shape.cells(); }
};

// About how long an exact built-in solver takes for a random board, as one of many. These are fixed
// formulas, so that the choice of default solvers is the same on every machine.
double rough_nanoseconds(const Solver& solver, const Workload& work);

// The exact one with the least such time, among those that take holes if the form can have them.
const Solver& fastest_solver(const Workload& work);

}  // namespace firenet
