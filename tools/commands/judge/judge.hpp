// Judges a program on many boards, and finds the least input on which it fails.
#pragma once

#include <cmath>
#include <optional>
#include <string>

#include <firenet/space.hpp>

#include "base/system/progress.hpp"
#include "commands/judge/findings.hpp"

namespace firenet {

struct JudgeOptions {
  int threads = 0;
  std::optional<std::uint64_t> batch = std::nullopt;  // The most boards in one run.
  bool stops_at_first = false;
  // Is called with the first failure, unless judging ends within a second.
  std::function<void(const std::string&)> first_failure = nullptr;
  double seconds_after_failure = HUGE_VAL;  // The most that a program gets once it is rejected.
  bool shares_folder = false;               // Whether runs that overlap have one working folder.
  std::function<double()> clock = [watch = Stopwatch()] { return watch.seconds(); };
};

struct Judgement {
  ProblemWriter writer;
  std::string boards = {};  // In words.
  std::uint64_t boards_in_all = 0;
  Tally tally = {};
  std::uint64_t reordered = 0;  // Boards that were run again in falling and mixed order.
  bool is_interrupted = false;
  bool counts_long_run_faults =
      false;  // Some board that was counted as wrong is right in a short run.
  double elapsed_seconds = 0;
  // The counterexample, and then any other kind of failure that was seen. None if accepted. Each
  // has more than one board only if it needs them in one run.
  std::vector<Failure> failures = {};
  std::optional<Failure> shrunk = {};  // The first, if it is one board of a sample or a file.
  std::vector<WrongRank> wrong_ranks = {};

  Verdict verdict() const {
    if (!failures.empty()) return failures[0].trial.verdict;
    return is_interrupted ? Verdict::interrupted : Verdict::accepted;
  }
  bool is_partial() const { return is_interrupted || tally.boards < boards_in_all; }
  // There is a failure.
  const Failure& counterexample() const { return shrunk ? *shrunk : failures.at(0); }
};

// The judgement of a deterministic program that keeps the time limit does not depend on the
// threads. The caller starts the stage, which counts boards. Stopping gives a partial judgement.
Judgement judge(const JudgedProgram& judged, const Space& space, const JudgeOptions& options,
                Progress& progress);

}  // namespace firenet
