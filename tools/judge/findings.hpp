// What the runs on some boards have shown. Findings add up in the order of their boards.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "judge/trial.hpp"

namespace firenet {

// No program keeps its cases in an array this short.
inline constexpr std::size_t kFewBoards = 16;

struct Tally {
  std::uint64_t boards = 0;  // Those answered, and the one at which judging stopped.
  std::uint64_t too_high = 0;
  std::uint64_t too_low = 0;
  std::uint64_t runs = 0;
  std::uint64_t split_timeouts = 0;  // Runs that timed out although their parts did not.
  double seconds = 0;
  double longest_run = 0;
  std::uint64_t peak_bytes = 0;

  std::uint64_t wrong() const { return too_high + too_low; }
};

// Boards, and the run in which they failed.
struct Failure {
  std::vector<Case> cases;
  Trial trial;
  bool is_repeatable = true;
};

struct Findings {
  Tally tally;
  std::optional<Failure> fatal;    // Judging stops here.
  std::optional<Failure> crowded;  // The first run that failed although its parts did not.
  std::optional<Failure> wrong;    // The run with the smallest wrong board,
  std::size_t smallest_wrong = 0;  // and the place of that board in it.

  void add(Findings later);
};

// Runs the program on a batch. A run that gives no answers is split, and its parts are run in turn.
// `on_progress` is told many times a second how many more boards have answers, and may throw.
Findings judge_batch(const Program& program, std::span<const Case> cases,
                     const std::function<void(std::size_t)>& on_progress);

}  // namespace firenet
