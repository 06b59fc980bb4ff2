// The solvers of a sweep: those that the user gave, and those that it takes by itself.
#pragma once

#include <string>
#include <vector>

#include "space/contents.hpp"

namespace firenet {

struct ChosenSolver {
  const Solver* solver;
  bool exact = false;  // Known to be right, as only built-in solvers are.
  // Contenders with the same method cannot check each other.
  std::string method = solver->name();
  std::string fingerprint = {};  // Of the file that it came from, if any.
};

ChosenSolver builtin_contender(const Solver& solver);
bool is_exact_builtin(std::string_view name);

// Whether the solver takes the boards of a part. The second throws a LimitError if not.
bool takes(const Solver& solver, const Part& part);
void require_takes(const Solver& solver, const Part& part);

// The exact solvers that get through a part in reasonable time: at least two, and three if a
// minute is enough.
std::vector<ChosenSolver> default_contenders(const Part& part);

// The fastest exact solver of a part, among the methods that the contenders lack.
ChosenSolver fastest_other(const std::vector<ChosenSolver>& contenders, const Part& part);

// Agreement proves something only between two different methods, one of them known to be exact.
// Returns a solver that makes it so, if the contenders need one.
std::optional<ChosenSolver> missing_reference(const std::vector<ChosenSolver>& contenders,
                                              const Part& part);

// Release 1 chose its default solvers by the shape alone, and its checkpoints and shards name them.
bool are_defaults_of_release_1(const std::vector<std::string>& names, Shape shape);

}  // namespace firenet
