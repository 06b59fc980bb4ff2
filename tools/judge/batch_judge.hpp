#pragma once

#include <atomic>
#include <functional>

#include "judge/findings.hpp"

namespace firenet {

// Thrown by a heartbeat to end the work early. What was found until then is kept.
struct Stopped {};

// Runs a program on a batch. A run that gives no answers is split, and its parts are run in turn.
// Many threads may use one at once.
class BatchJudge {
 public:
  // Called many times a second with the findings so far. It may throw Stopped.
  using Watcher = std::function<void(const Findings&)>;

  explicit BatchJudge(const Contestant& contestant) : contestant_(contestant) {}

  Findings judge(std::span<const Case> cases, const Watcher& watch);

 private:
  // Returns the seconds that the runs with answers took together.
  double judge_into(Findings& findings, std::span<const Case> cases,
                    const std::function<void()>& heartbeat);
  void tell_hang_from_slowness(Findings& findings, std::span<const Case> cases,
                               double seconds_of_parts, const std::function<void()>& heartbeat);

  const Contestant& contestant_;
  // The most boards in a run that timed out, and did finish when it was given longer.
  std::atomic<std::size_t> most_finished_late_ = 0;
};

}  // namespace firenet
