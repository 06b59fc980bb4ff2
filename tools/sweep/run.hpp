// A sweep as a job of the engine.
#pragma once

#include "job/engine.hpp"
#include "sweep/job.hpp"

namespace firenet {

using SolversByPart = std::vector<std::vector<const Solver*>>;

// The report of a sweep that has not begun. Throws if some part's solvers cannot be compared on it.
SweepJob new_sweep(const Space& space, const SolversByPart& solvers,
                   std::optional<Shard> shard = {});

// Sweeps what the report lacks. Then shrinks each solver's smallest counterexample, unless its part
// is exhaustive.
void run_sweep(const Space& space, const SolversByPart& solvers, SweepJob& job,
               const JobOptions& options, Progress& progress);

}  // namespace firenet
