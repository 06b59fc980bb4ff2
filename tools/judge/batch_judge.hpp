#pragma once

#include <atomic>

#include "judge/findings.hpp"

namespace firenet {

// Runs a program on a batch. A run that gives no answers is split, and its parts are run in turn.
// Many threads may use one at once.
class BatchJudge {
 public:
  explicit BatchJudge(const JudgedProgram& judged) : judged_(judged) {}

  // Returns the seconds that the runs with answers took together. If it is stopped, the findings
  // hold what was found until then.
  double judge_into(Findings& findings, std::span<const Case> cases, const Progress& progress);

 private:
  void tell_hang_from_slowness(Findings& findings, std::span<const Case> cases,
                               double seconds_of_parts, const Progress& progress);

  const JudgedProgram& judged_;
  // The most boards in a run that timed out, and did finish when it was given longer.
  std::atomic<std::size_t> most_finished_late_ = 0;
};

}  // namespace firenet
