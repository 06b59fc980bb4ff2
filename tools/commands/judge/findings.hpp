// What the runs on some boards have shown. Findings add up in the order of their boards.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "commands/judge/trial.hpp"

namespace firenet {

inline constexpr std::size_t kMostWrongRanks = 1 << 20;

struct Tally {
  std::uint64_t boards = 0;  // Those answered, and the one at which judging stopped.
  std::uint64_t too_high = 0;
  std::uint64_t too_low = 0;
  std::uint64_t runs = 0;
  std::uint64_t split_timeouts = 0;  // Runs that timed out although their parts did not.
  double seconds = 0;                // Summed over the runs.
  double longest_run = 0;
  std::uint64_t peak_bytes = 0;

  std::uint64_t wrong() const { return too_high + too_low; }
  void add_wrong(bool is_too_high) {
    too_high += is_too_high ? 1 : 0;
    too_low += is_too_high ? 0 : 1;
  }
  void add_run(const Outcome& outcome);
};

struct WrongRank {
  std::uint64_t rank;
  bool is_too_high;
  std::size_t place;  // In its run.
};

struct Findings {
  Tally tally;
  std::optional<Failure> fatal;        // Judging stops here.
  std::optional<Failure> of_batch;     // The first run that failed although its parts did not.
  std::optional<Failure> wrong;        // The run with the smallest wrong board,
  std::size_t smallest_wrong = 0;      // and the place of that board in it.
  std::vector<WrongRank> wrong_ranks;  // The first kMostWrongRanks.

  bool has_failure() const { return fatal || of_batch || wrong; }
  // Of a run that gave answers.
  void add_answers(std::span<const Case> cases, Trial trial);
  void add(Findings later);
  // The same for boards that were judged before, or will be: they are not counted.
  void add_repeated(Findings other);
  // The same, except that its wrong boards are counted, once each, if none was wrong before.
  void add_second_look(Findings other);
};

}  // namespace firenet
