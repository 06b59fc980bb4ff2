// What a sweep is asked, and which solvers each part of its space gets for that.
#pragma once

#include "commands/sweep/job.hpp"
#include "commands/sweep/solver_choice.hpp"
#include "engine/job/engine.hpp"

namespace firenet {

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
