// A user's solvers and measures: files, and functions of Python.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "commands/sweep/lineup.hpp"
#include "python/arrays.hpp"

namespace firenet::python {

// A solver that a call was given.
struct GivenSolver {
  ChosenSolver chosen;
  std::shared_ptr<const Solver> owner = nullptr;  // Null for a built-in one.
};

GivenSolver plugin_solver(const std::string& path, int threads, Stop& stop);
// The function takes a batch, and returns an array of int32. If it returns None, the sweep
// stops. A counterexample is not shrunk to another shape if the space has only one.
GivenSolver function_solver(py::function function, const std::string& fingerprint,
                            const Space& space);

std::vector<Measure> plugin_measures(const std::vector<std::string>& paths,
                                     const std::vector<std::string>& named, int threads,
                                     Stop& stop);
// The function takes a batch, and returns a list of integers, or None to stop.
Measure function_measure(const std::string& name, py::function function,
                         const std::string& fingerprint);

}  // namespace firenet::python
