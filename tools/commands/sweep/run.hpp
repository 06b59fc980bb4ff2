// A sweep as a job of the engine. The program, Python, C++ and the check of a table all use this.
#pragma once

#include "commands/sweep/lineup.hpp"

namespace firenet {

class Sweep {
 public:
  // Chooses the solvers, and resumes any checkpoint. Throws if some part's solvers cannot be
  // compared on it. The remarks come after any refusal.
  Sweep(SweepRequest request, const Remarks& remarks, const Progress& progress);

  // Sweeps what the job lacks, and throws InputError if the space turns out to have no board. Then
  // shrinks each solver's smallest counterexample, unless its part is exhaustive.
  // Each solver's first mismatch is remarked on as soon as it is found.
  void run(Progress& progress, const Remarks& first_mismatches = no_remarks);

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

}  // namespace firenet
