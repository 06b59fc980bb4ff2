// A sweep as text and as CSV.
#pragma once

#include "commands/sweep/job.hpp"

namespace firenet {

// " in firenet_answer", for the functions of a plug-in that were wrong. Empty for other solvers.
std::string failed_functions(const SolverResult& solver);
// How often a solver is wrong, and its smallest counterexamples. Empty if it never is.
std::string mismatches_text(const SolverResult& solver, std::string_view noun);

std::string to_text(const SweepJob& job);
std::string to_csv(const SweepJob& job);

}  // namespace firenet
