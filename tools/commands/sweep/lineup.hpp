// What a sweep is asked, and which solvers each part of its space gets for that.
#pragma once

#include <string>
#include <vector>

#include <firenet/registry.hpp>

#include "boards/space/operations.hpp"
#include "commands/sweep/job.hpp"
#include "engine/job/engine.hpp"
#include "engine/plugin/chosen_solver.hpp"

namespace firenet {

// The solvers of a sweep: those that the user gave, and those that it takes by itself.

ChosenSolver builtin_choice(const Solver& solver);
bool is_exact_builtin(std::string_view name);

// Whether the solver takes the boards of a part, or of them all. The last throws a LimitError if
// not.
bool takes(const Solver& solver, const Part& part);
bool takes(const Solver& solver, std::span<const Part> parts);
void require_takes(const Solver& solver, const Part& part);

// The exact built-in solvers that take all of the parts, the cheapest first.
std::vector<RegistryEntry> exact_by_cost(std::span<const Part> parts,
                                         const std::function<double(const Solver&)>& cost_of);

// The exact solvers that get through a part in reasonable time: at least two.
std::vector<ChosenSolver> default_solvers(const Part& part);

// The fastest exact solver of a part, among the methods that the chosen ones lack.
ChosenSolver fastest_other(const std::vector<ChosenSolver>& chosen, const Part& part);

// Agreement proves something only between two different methods, one of them known to be exact.
// Returns a solver that makes it so, if the chosen ones need one.
std::optional<ChosenSolver> missing_reference(const std::vector<ChosenSolver>& chosen,
                                              const Part& part);

struct SweepRequest {
  // The built-in solvers that a sweep takes by itself.
  enum class Adds {
    nothing,
    reference,  // An exact one, unless the given solvers can check each other.
    defaults    // As `reference` if solvers are named. If not, all exact ones that are quick.
  };

  Space space;
  std::vector<ChosenSolver> named = {};  // Without any, a checkpoint keeps its solvers.
  // Plug-ins, tables and functions. One that takes a single shape joins the others only there.
  std::vector<ChosenSolver> files = {};
  Adds adds = Adds::defaults;
  JobOptions options = {};
  bool fails_fast = false;  // It then stops after the first round with a mismatch.
  // In a suite, a solver skips the parts past its limits, and only its smallest failure is shrunk.
  bool is_suite = false;
};

struct Lineup {
  std::vector<std::vector<ChosenSolver>> solvers;  // For each part.
  std::vector<Remark> notes = {};                  // Which were kept, added or left out.
};

Lineup new_lineup(const SweepRequest& request);
// A checkpoint keeps its solvers, so a new or a faster one never breaks it. Throws InputError if
// the request names others.
Lineup stored_lineup(const SweepRequest& request, const SweepJob& saved);

}  // namespace firenet
