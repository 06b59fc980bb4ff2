// A sweep as the command line asks for it: with default solvers, a shard and a checkpoint.
#pragma once

#include "sweep/run.hpp"
#include "sweep/solver_choice.hpp"

namespace firenet {

struct SweepRequest {
  Space space;
  std::vector<ChosenSolver> named = {};  // None for the default ones, or those of the checkpoint.
  // Plug-ins and tables. One that takes a single shape joins the others only there.
  std::vector<ChosenSolver> files = {};
  // Without named solvers, the files are compared only with the fastest exact one.
  bool is_about_files = false;
  JobOptions options = {};
};

// Before the work, and after any refusal, the remarks say which solvers were kept, added or left
// out.
SweepJob sweep(const SweepRequest& request, const Remarks& remarks, Progress& progress);

}  // namespace firenet
