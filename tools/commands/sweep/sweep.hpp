// A sweep gives every board of a space to several solvers, and compares their answers. lineup.hpp
// chooses the solvers, comparer.hpp compares them on one batch, and job.hpp adds up what they find.
// Where solvers disagree, a certificate decides which is wrong.
#pragma once

#include "base/text/rows.hpp"
#include "commands/sweep/job.hpp"
#include "commands/sweep/lineup.hpp"

namespace firenet {

class Sweep {
 public:
  // Chooses the solvers, and resumes any checkpoint. Throws if some part's solvers cannot be
  // compared on it. The remarks come after any refusal.
  Sweep(SweepRequest request, const Context& context);

  // Sweeps what the job lacks, and throws InputError if the space turns out to have no board. Then
  // shrinks each solver's smallest counterexample, unless its part is exhaustive.
  // Each solver's first mismatch is remarked on as soon as it is found.
  void run(const Context& context);

  // The last step of run(), for a caller that wants it after a failure too.
  void shrink_counterexamples(const Progress& progress);

  // So far, even if run() was stopped.
  const SweepJob& job() const { return job_; }

 private:
  void check_by_findings(SweepJob& saved, const Progress& progress) const;
  void announce_mismatches(const Remarks& remarks);

  SweepRequest request_;
  SweepJob job_;
  Lineup lineup_;
  std::set<std::string> announced_;  // The solvers.
};

// A sweep as text and as CSV.

// " in firenet_answer", for the functions of a plug-in that were wrong. Empty for other solvers.
std::string failed_functions(const SolverResult& solver);
// "mine is wrong on 3 boards"
std::string blame(const SolverResult& solver, std::string_view noun);
// That, and its smallest counterexamples. Empty if it is never wrong.
std::string mismatches_text(const SolverResult& solver, std::string_view noun,
                            std::size_t most = 3);

std::string to_text(const SweepJob& job);
Rows rows_of(const SweepJob& job);

}  // namespace firenet
