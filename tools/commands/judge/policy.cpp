// The judge's policy: when a run is split, repeated, given up or shortened. It knows a program only
// by JudgedProgram::attempt(), and the time only by JudgeOptions::clock, so tests can script both.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "base/system/threads.hpp"
#include "boards/space/shrink.hpp"
#include "commands/judge/judge.hpp"
#include "commands/judge/plan.hpp"

namespace firenet {
namespace {

// A run hangs if it outlasts the time limit by this many times what its parts took.
constexpr double kPatience = 3;
// A failure that takes more boards than this may be the program's array of cases overflowing.
constexpr std::size_t kFewBoards = 16;
// A failure counts as repeatable if it comes back this many times in a row.
constexpr int kReruns = 3;
// Of seconds_after_failure, this share goes into counting, and the rest into shortening.
constexpr double kShareForCounting = 0.6;
constexpr double kSecondsToShrink = 60;
constexpr double kSecondsAfterInterrupt = 1;
// The first failure is announced only if judging has taken longer than this, and so may go on.
constexpr double kSecondsBeforeAnnouncing = 1;

using Cases = std::span<const Case>;

Failure failure_of(Cases cases, Trial trial) {
  return {{cases.begin(), cases.end()}, std::move(trial)};
}

// Step 1: gives every board to the program, in parallel batches, and collects what fails.
class Search {
 public:
  Search(const JudgedProgram& judged, const JudgeOptions& options, Progress& progress)
      : judged_(judged), options_(options), progress_(progress) {}

  Findings find_failures(const Space& space, std::uint64_t batch, std::uint64_t& reordered) {
    // A program that never gets past its first board is then not waited for on run after run.
    Findings start;
    if (std::min(batch, space.size()) > 2) {
      start = pass(1, [&](std::uint64_t) { return cases_of(space, {0, 2}); });
      if (is_over(start)) return start;
    }
    const Batches batches(space, batch);
    Findings findings =
        pass(batches.size(), [&](std::uint64_t i) { return cases_of(space, batches[i]); });
    if (findings.tally.boards < start.tally.boards) std::swap(findings, start);
    findings.add_second_look(std::move(start));
    if (findings.has_failure()) return findings;

    Findings again = pass(reordered_runs(space, batch),
                          [&](std::uint64_t i) { return reordered_run(space, batch, i); });
    reordered = again.tally.boards;
    findings.add_second_look(std::move(again));
    return findings;
  }

  // Whether that share of seconds_after_failure has passed.
  bool has_spent(double share) const {
    return options_.clock() - failed_at_ > share * options_.seconds_after_failure;
  }

 private:
  bool is_over(const Findings& findings) const {
    return findings.fatal || (options_.stops_at_first && findings.has_failure());
  }
  bool must_stop() const { return progress_.should_stop() || has_spent(kShareForCounting); }

  // The findings of the batches add up in their order.
  Findings pass(std::uint64_t batches,
                const std::function<std::vector<Case>(std::uint64_t)>& make) {
    last_wanted_ = UINT64_MAX;
    const auto judge_batch = [&](std::uint64_t i) {
      Findings found;
      std::uint64_t counted = 0;
      const Progress while_wanted([&] { return !watch(i, found, counted); });
      until_stopped([&] {
        run_or_split(make(i), found, while_wanted);
        while_wanted.check();
      });
      return found;
    };
    Findings findings;
    int under_way = 2 * thread_count(options_.threads);  // After a stop, those still have findings.
    make_in_order(batches, options_.threads, judge_batch, [&](Findings later) {
      findings.add(std::move(later));
      return !is_over(findings) && (!must_stop() || --under_way > 0);
    });
    return findings;
  }

  // Passes on what a batch has found so far. False if the rest of that batch is not wanted.
  bool watch(std::uint64_t batch, const Findings& so_far, std::uint64_t& counted) {
    const std::scoped_lock lock(watching_);
    if (so_far.has_failure() && failed_at_ == HUGE_VAL) {
      failed_at_ = options_.clock();
      if (!is_over(so_far)) failure_to_announce_ = first_failure_line(so_far, judged_.writer);
    }
    if (options_.first_failure && !failure_to_announce_.empty() &&
        options_.clock() - started_at_ > kSecondsBeforeAnnouncing)
      options_.first_failure(std::exchange(failure_to_announce_, ""));
    answered_ += so_far.tally.boards - std::exchange(counted, so_far.tally.boards);
    progress_.show(answered_);
    if (is_over(so_far)) last_wanted_ = std::min(last_wanted_, batch);
    return batch < last_wanted_ && !must_stop();
  }

  // With a std::unique_lock, nothing else runs meanwhile. While such a run waits, no other starts.
  template <template <class> class Lock>
  Trial attempt(Cases cases, Findings& findings, const Progress& progress,
                double more_seconds = 0) {
    std::unique_lock turn(queue_);
    const Lock<std::shared_mutex> lock(machine_);
    turn.unlock();
    Trial trial = judged_.attempt(cases, progress, more_seconds);
    findings.tally.add_run(trial.run.outcome);
    return trial;
  }

  // A run that gives no answers is split, and its parts are run in turn. Returns the seconds that
  // the runs with answers took together.
  double run_or_split(Cases cases, Findings& findings, const Progress& progress) {
    Trial trial = attempt<std::shared_lock>(cases, findings, progress);
    if (cases.size() == 1 && trial.verdict == Verdict::time_limit)
      trial =
          attempt<std::unique_lock>(cases, findings, progress);  // The machine may have been busy.
    const double seconds = trial.run.outcome.seconds;
    if (trial.has_answers()) {
      findings.add_answers(cases, std::move(trial));
    } else if (cases.size() == 1) {
      ++findings.tally.boards;
      findings.fatal = failure_of(cases, std::move(trial));
    } else {
      return split(failure_of(cases, std::move(trial)), findings, progress);
    }
    return seconds;
  }

  double split(const Failure& run, Findings& findings, const Progress& progress) {
    // A timeout is costly to repeat, so it is split further.
    const bool has_timed_out = run.trial.verdict == Verdict::time_limit;
    const std::size_t each = (run.cases.size() - 1) / (has_timed_out ? 8 : 2) + 1;
    double seconds = 0;
    const bool is_done = until_stopped([&] {
      for (Cases rest = run.cases; !rest.empty() && !findings.fatal;
           rest = rest.subspan(std::min(each, rest.size())))
        seconds += run_or_split(rest.first(std::min(each, rest.size())), findings, progress);
    });
    if (!findings.fatal && !has_timed_out) blame_whole_run(run, findings);
    if (!is_done) throw Stopped();
    if (!findings.fatal && has_timed_out)
      tell_hang_from_slowness(run.cases, seconds, findings, progress);
    return seconds;
  }

  // The run is repeated with time to spare. That doubles a slow program's time, so it is left out
  // where the parts explain the timeout and a run of this length has finished before, or where the
  // program is rejected anyway.
  void tell_hang_from_slowness(Cases cases, double seconds_of_parts, Findings& findings,
                               const Progress& progress) {
    const bool is_explained = seconds_of_parts >= judged_.limits.seconds / 2;
    if (!is_explained || (cases.size() > most_finished_late_ && !findings.has_failure())) {
      Trial trial =
          attempt<std::unique_lock>(cases, findings, progress, kPatience * seconds_of_parts);
      if (!trial.has_answers())
        return blame_whole_run(failure_of(cases, std::move(trial)), findings);
      most_finished_late_ = std::max(most_finished_late_.load(), cases.size());
      Findings whole;
      whole.add_answers(cases, std::move(trial));
      findings.add_repeated(std::move(whole));
    }
    ++findings.tally.split_timeouts;
  }

  // For a run that fails although its parts do not. A program that hangs, or reads only one board,
  // could be judged further only with a run for each board, so these end the judging.
  static void blame_whole_run(const Failure& run, Findings& findings) {
    const auto is_crash = [](const Failure& failure) {
      return failure.trial.verdict == Verdict::runtime_error ||
             failure.trial.verdict == Verdict::memory_limit;
    };
    if (run.trial.verdict == Verdict::time_limit ||
        (!is_crash(run) && run.cases.size() <= kFewBoards)) {
      findings.fatal = run;
    } else if (!findings.of_batch || (is_crash(run) && !is_crash(*findings.of_batch))) {
      findings.of_batch = run;
    }
  }

  const JudgedProgram& judged_;
  const JudgeOptions& options_;
  Progress& progress_;
  std::mutex queue_;
  std::shared_mutex machine_;
  // The most boards in a run that timed out, and did finish when it was given longer.
  std::atomic<std::size_t> most_finished_late_ = 0;
  double started_at_ = options_.clock();
  std::atomic<double> failed_at_ = HUGE_VAL;
  std::mutex watching_;  // For the rest.
  std::uint64_t last_wanted_ = 0;
  std::uint64_t answered_ = 0;
  std::string failure_to_announce_;
};

// Step 2: reruns parts of each failure, one run at a time, to find the least that shows it. A
// failure always holds a run that happened. Once it is told to stop, it keeps the best that it has.
class Shortening {
 public:
  Shortening(const JudgedProgram& judged, const Space& space, const JudgeOptions& options,
             const Progress& progress)
      : judged_(judged), space_(space), options_(options), progress_(progress) {}

  void explain(const Findings& findings, Judgement& judgement) const {
    // Wrong answers come first, since they are the quickest to shorten.
    std::vector<Failure>& failures = judgement.failures;
    if (findings.wrong) until_stopped([&] { explain_wrong(findings, judgement); });
    for (const std::optional<Failure>& found : {findings.of_batch, findings.fatal}) {
      if (!found) continue;
      failures.insert(failures.begin(), *found);
      until_stopped([&] { drop_boards(failures[0]); });
    }
    // The simplest leads. Among long runs a crash does, since an overrun array spoils answers
    // first.
    std::ranges::stable_sort(failures, {}, [](const Failure& failure) {
      return std::pair(failure.is_repeatable == false,
                       std::min(failure.cases.size(), kFewBoards + 1));
    });
    for (Failure& failure : failures) {
      if (failure.is_repeatable == false && options_.shares_folder &&
          thread_count(options_.threads) > 1)
        failure.trial.hint =
            "If it writes files, its copies in parallel may spoil them: try --threads 1.";
    }
    // Each try that timed out would cost the whole time limit.
    if (!failures.empty() && failures[0].has_one_board() && failures[0].is_repeatable == true &&
        failures[0].cases[0].is_worth_shrinking && failures[0].trial.verdict != Verdict::time_limit)
      until_stopped([&] { shrink_board(judgement.shrunk.emplace(failures[0])); });
  }

 private:
  // If these boards fail in the same way, they and their run replace the failure's own.
  bool fails_too(Failure& failure, Cases cases, double more_seconds = 0) const {
    Trial trial = judged_.attempt(cases, progress_, more_seconds);
    if (trial.verdict != failure.trial.verdict) return false;
    failure = {{cases.begin(), cases.end()}, std::move(trial), failure.is_repeatable};
    return true;
  }

  bool recurs(const Failure& failure) const {
    for (int rerun = 0; rerun < kReruns; ++rerun) {
      if (judged_.attempt(failure.cases, progress_).verdict != failure.trial.verdict) return false;
    }
    return true;
  }

  // A timeout has been seen twice already. Shorter runs get as long as the one that hung, so that
  // one that is only slow does not count.
  void drop_boards(Failure& failure) const {
    const bool is_timeout = failure.trial.verdict == Verdict::time_limit;
    const double more =
        is_timeout ? std::max(0.0, failure.trial.run.outcome.seconds - judged_.limits.seconds) : 0;
    if (is_timeout) failure.is_repeatable = true;
    shorten(failure.cases, [&](Cases cases) { return fails_too(failure, cases, more); });
    failure.is_repeatable = is_timeout || recurs(failure);
  }

  std::optional<Failure> wrong_alone(const Case& one) const {
    Failure alone{{one}, judged_.attempt({&one, 1}, progress_)};
    if (alone.trial.verdict != Verdict::wrong_answer) return std::nullopt;
    until_stopped([&] { alone.is_repeatable = recurs(alone); });
    return alone;
  }

  Case case_at(const WrongRank& wrong) const {
    return cases_of(space_, {wrong.rank, wrong.rank + 1})[0];
  }

  void explain_wrong(const Findings& findings, Judgement& judgement) const {
    Failure& failure = judgement.failures.emplace_back(findings.wrong.value());
    const std::vector<WrongRank>& ranks = findings.wrong_ranks;
    if (std::optional<Failure> alone = wrong_alone(failure.cases[findings.smallest_wrong])) {
      failure = std::move(*alone);
      judgement.counts_long_run_faults = are_some_right_in_short_run(ranks);
      return;
    }
    drop_boards(failure);
    if (failure.has_one_board() || failure.is_repeatable == false) return;
    judgement.counts_long_run_faults = true;
    if (std::optional<Failure> alone = hidden_failure_of_one_board(ranks, failure.cases.size() - 1))
      judgement.failures.insert(judgement.failures.begin(), std::move(*alone));
  }

  // A full array spoils the late boards of a run, so the latest wrong ones are given a short run.
  bool are_some_right_in_short_run(std::vector<WrongRank> ranks) const {
    std::ranges::stable_sort(ranks, std::greater(), &WrongRank::place);
    Failure run;
    for (const WrongRank& wrong : ranks) {
      if (run.cases.size() < std::min(kFewBoards, wrong.place)) run.cases.push_back(case_at(wrong));
    }
    if (run.cases.empty()) return false;
    run.trial = judged_.attempt(run.cases, progress_);
    for (std::size_t i = 0; i < run.trial.answers.size(); ++i) {
      if (!run.is_wrong_at(i)) return true;
    }
    return false;
  }

  // A fault that needs many boards makes many wrong, and may hide among them one that fails alone.
  // So they are run again in runs of `length` boards, which are too short for that fault.
  std::optional<Failure> hidden_failure_of_one_board(std::span<const WrongRank> ranks,
                                                     std::size_t length) const {
    ranks = ranks.first(std::min<std::size_t>(ranks.size(), 2000));
    for (int runs_left = 100; !ranks.empty() && runs_left-- > 0;) {
      Failure run;
      for (; !ranks.empty() && run.cases.size() < length; ranks = ranks.subspan(1))
        run.cases.push_back(case_at(ranks[0]));
      run.trial = judged_.attempt(run.cases, progress_);
      for (std::size_t i = 0; i < run.cases.size(); ++i) {
        if (!run.is_wrong_at(i) || runs_left-- <= 0) continue;
        if (auto alone = wrong_alone(run.cases[i]); alone && alone->is_repeatable == true)
          return alone;
      }
    }
    return std::nullopt;
  }

  void shrink_board(Failure& failure) const {
    const double end = options_.clock() + kSecondsToShrink;
    const Board board = failure.cases[0].board;
    shrink(
        board, judged_.writer.problem().is_square && board.rows() == board.cols(),
        [&] { return options_.clock() > end; },
        [&](const Board& smaller) { return fails_too(failure, std::vector{case_of(smaller)}); });
  }

  const JudgedProgram& judged_;
  const Space& space_;
  const JudgeOptions& options_;
  const Progress& progress_;
};

}  // namespace

Judgement judge(const JudgedProgram& judged, const Space& space, const JudgeOptions& options,
                Progress& progress) {
  const double start = options.clock();
  const std::uint64_t batch = std::min(options.batch.value_or(kDefaultBatch),
                                       judged.writer.problem().most_boards().value_or(UINT64_MAX));
  Judgement judgement{judged.writer, describe_boards(space), space.size()};
  Search search(judged, options, progress);
  Findings findings = search.find_failures(space, batch, judgement.reordered);
  judgement.tally = findings.tally;

  double interrupted_at = HUGE_VAL;
  const Progress with_grace([&] {
    if (progress.should_stop()) interrupted_at = std::min(interrupted_at, options.clock());
    return options.clock() - interrupted_at > kSecondsAfterInterrupt || search.has_spent(1);
  });
  Shortening(judged, space, options, with_grace).explain(findings, judgement);
  judgement.wrong_ranks = std::move(findings.wrong_ranks);
  judgement.is_interrupted = progress.should_stop();
  judgement.elapsed_seconds = options.clock() - start;
  return judgement;
}

}  // namespace firenet
