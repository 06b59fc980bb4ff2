// The judge runs a whole program on input files of many boards, compares its output with the
// answers, and finds the least input on which it fails. plan.hpp says which runs it gets, trial.hpp
// makes one run, and policy.cpp decides what to run next and whom to blame.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <firenet/space.hpp>

#include "base/system/progress.hpp"
#include "base/text/json.hpp"
#include "commands/judge/trial.hpp"

namespace firenet {

// What the runs on some boards have shown. Findings add up in the order of their boards.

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
  // Adds the findings of another pass over the same boards. Its wrong boards are counted, once
  // each, only if the first pass found none, since the tally cannot tell which of them it has
  // already.
  void add_second_look(Findings other);
};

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

// Judgements in words. Boards are shown in the symbols of the problem.

// "../.X: the answer is 2, not 1", for board `i` of a failure.
std::string case_line(const Failure& failure, std::size_t i, const ProblemWriter& writer);
// The board of a failure that is worth showing first.
std::size_t case_to_show(const Failure& failure);
// One line on findings that have a failure.
std::string first_failure_line(const Findings& findings, const ProblemWriter& writer);
// What went wrong, in a sentence or two.
std::string explain(const Failure& failure);
// The boards and their orders that the verdict is about.
std::string coverage(const Judgement& judgement);

std::string to_text(const Judgement& judgement);
std::string to_json(const Judgement& judgement);

// Adds the fields of a judge report to an object.
void add_judgement(Json& json, const Judgement& judgement);

}  // namespace firenet
