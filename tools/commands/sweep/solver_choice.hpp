// The solvers of a sweep: those that the user gave, and those that it takes by itself.
#pragma once

#include <string>
#include <vector>

#include "boards/space/operations.hpp"
#include "engine/plugin/chosen_solver.hpp"

namespace firenet {

ChosenSolver builtin_choice(const Solver& solver);
bool is_exact_builtin(std::string_view name);

// Whether the solver takes the boards of a part. The second throws a LimitError if not.
bool takes(const Solver& solver, const Part& part);
void require_takes(const Solver& solver, const Part& part);

// The exact solvers that get through a part in reasonable time: at least two.
std::vector<ChosenSolver> default_solvers(const Part& part);

// The fastest exact solver of a part, among the methods that the chosen ones lack.
ChosenSolver fastest_other(const std::vector<ChosenSolver>& chosen, const Part& part);

// Agreement proves something only between two different methods, one of them known to be exact.
// Returns a solver that makes it so, if the chosen ones need one.
std::optional<ChosenSolver> missing_reference(const std::vector<ChosenSolver>& chosen,
                                              const Part& part);

}  // namespace firenet
