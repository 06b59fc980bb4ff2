#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "judge/batch_judge.hpp"
#include "judge/plan.hpp"
#include "judge/reducer.hpp"
#include "judge/report.hpp"
#include "system/in_order.hpp"

namespace firenet {
namespace {

// Enough to hide the start of a JVM, and to overflow the arrays that programs keep cases in.
constexpr std::uint64_t kDefaultBatch = 4096;
constexpr int kMostJudgedBits = 32;
// After Ctrl-C, this long is left to find the least input that fails.
constexpr double kGraceSeconds = 1;
// A judging that ends this soon needs no word ahead of its report.
constexpr double kQuietSeconds = 1;

// Gives numbered batches to the program in parallel, and adds up what they show in their order.
class Passes {
 public:
  Passes(const JudgedProgram& judged, const JudgeOptions& options, Progress& progress)
      : judged_(judged), batches_(judged), options_(options), progress_(progress) {}

  template <class CasesOf>
  Findings run(std::uint64_t count, CasesOf cases_of_batch) {
    last_wanted_ = UINT64_MAX;
    Findings findings;
    const auto judge_batch = [&](std::uint64_t i) {
      Findings found;
      std::uint64_t counted = 0;
      const Progress while_wanted([&] { return !watch(i, found, counted); });
      until_stopped([&] {
        batches_.judge_into(found, cases_of_batch(i), while_wanted);
        while_wanted.check();
      });
      return found;
    };
    make_in_order(count, options_.threads, judge_batch, [&](Findings later) {
      findings.add(std::move(later));
      return !is_over(findings) &&
             (!progress_.should_stop() ||
              ++batches_after_interrupt_ < 2 * thread_count(options_.threads));
    });
    return findings;
  }

  bool is_over(const Findings& findings) const {
    return findings.fatal || (options_.stops_at_first && findings.has_failure());
  }

 private:
  // Passes on what a batch has found so far. False if the rest of that batch is not wanted.
  bool watch(std::uint64_t batch, const Findings& so_far, std::uint64_t& counted) {
    const std::scoped_lock lock(mutex_);
    if (so_far.has_failure() && !std::exchange(has_failed_, true) && !is_over(so_far))
      untold_failure_ = first_failure_line(so_far, judged_.writer);
    if (options_.first_failure && !untold_failure_.empty() &&
        since_start_.seconds() > kQuietSeconds)
      options_.first_failure(std::exchange(untold_failure_, ""));
    answered_ += so_far.tally.boards - std::exchange(counted, so_far.tally.boards);
    progress_.show(answered_);
    if (is_over(so_far)) last_wanted_ = std::min(last_wanted_, batch);
    return batch < last_wanted_ && !progress_.should_stop();
  }

  const JudgedProgram& judged_;
  BatchJudge batches_;
  const JudgeOptions& options_;
  Progress& progress_;
  Stopwatch since_start_;
  std::mutex mutex_;
  std::uint64_t last_wanted_ = 0;
  std::uint64_t answered_ = 0;
  bool has_failed_ = false;
  std::string untold_failure_;
  int batches_after_interrupt_ = 0;  // Those that were under way still have findings.
};

// Boards that were right in the first pass, and so are not counted as wrong yet.
void count_wrong_once(const Findings& again, Tally& tally) {
  std::map<std::uint64_t, bool> is_too_high;
  for (const WrongRank& wrong : again.wrong_ranks) is_too_high[wrong.rank] = wrong.is_too_high;
  for (const auto& [rank, is_high] : is_too_high) ++(is_high ? tally.too_high : tally.too_low);
}

Findings find_failures(Passes& passes, const Space& space, std::uint64_t batch,
                       Judgement& judgement) {
  // A program that never gets past its first board is then not waited for on run after run.
  Findings start;
  if (std::min(batch, space.size()) > 2) {
    start = passes.run(1, [&](std::uint64_t) { return cases_of(space, {0, 2}); });
    if (passes.is_over(start)) return start;
  }
  const Batches batches(space, batch);
  Findings findings =
      passes.run(batches.size(), [&](std::uint64_t i) { return cases_of(space, batches[i]); });
  if (findings.tally.boards < start.tally.boards) std::swap(findings, start);
  if (findings.tally.wrong() == 0) count_wrong_once(start, findings.tally);
  findings.add_repeated(std::move(start));
  if (findings.has_failure()) return findings;

  Findings again = passes.run(reordered_runs(space, batch),
                              [&](std::uint64_t i) { return reordered_run(space, batch, i); });
  judgement.reordered = again.tally.boards;
  count_wrong_once(again, findings.tally);
  findings.add_repeated(std::move(again));
  return findings;
}

// A fault that needs many boards makes many wrong, and may hide among them one that fails alone.
std::optional<Failure> hidden_lone_failure(const Reducer& reducer, const Findings& findings,
                                           const Space& space, const Failure& sequence) {
  constexpr std::size_t kMostSuspects = 2000;
  std::vector<Case> suspects;
  for (const auto& [rank, is_too_high] : findings.wrong_ranks) {
    if (suspects.size() == kMostSuspects) break;
    suspects.push_back(std::move(cases_of(space, {rank, rank + 1})[0]));
  }
  return reducer.find_lone(suspects, sequence.cases.size() - 1);
}

std::vector<Failure> reduce_failures(const Reducer& reducer, const Findings& findings,
                                     const Space& space) {
  std::vector<Failure> failures;
  if (findings.fatal) failures.push_back(reducer.reduce(*findings.fatal));
  if (findings.of_batch) failures.push_back(reducer.reduce(*findings.of_batch));
  if (findings.wrong) {
    const Failure wrong = reducer.reduce_wrong(*findings.wrong, findings.smallest_wrong);
    if (!wrong.is_lone()) {
      if (auto lone = hidden_lone_failure(reducer, findings, space, wrong))
        failures.push_back(std::move(*lone));
    }
    failures.push_back(wrong);
  }
  // The simplest leads. Among long runs a crash does, since an overrun array spoils answers first.
  std::ranges::stable_sort(failures, {}, [](const Failure& failure) {
    return std::pair(failure.is_repeatable == false,
                     std::min(failure.cases.size(), kFewBoards + 1));
  });
  return failures;
}

}  // namespace

Space space_to_judge(const Space& space, int threads, Progress& progress) {
  require_at_most(space, kMostJudgedBits, "the judge");
  Space judged = without_skipped_ranks(smallest_first(space), threads, progress);
  if (judged.size() > 0) return judged;
  throw InputError(fmt::format("there is no board{} to judge on", scope_of(space).qualifiers()));
}

Judgement judge(const JudgedProgram& judged, const Space& space, const JudgeOptions& options,
                Progress& progress) {
  const Stopwatch watch;
  const std::uint64_t batch = std::min(options.batch.value_or(kDefaultBatch),
                                       judged.writer.problem().most_boards().value_or(UINT64_MAX));
  Judgement judgement{judged.writer, describe_boards(space), space.size()};
  Passes passes(judged, options, progress);
  Findings findings = find_failures(passes, space, batch, judgement);
  judgement.tally = findings.tally;

  std::optional<Stopwatch> since_interrupt;
  const Progress with_grace([&] {
    if (progress.should_stop() && !since_interrupt) since_interrupt.emplace();
    return since_interrupt && since_interrupt->seconds() > kGraceSeconds;
  });
  const Reducer reducer(judged, with_grace);
  judgement.failures = reduce_failures(reducer, findings, space);
  if (!judgement.failures.empty()) {
    const Failure& first = judgement.failures[0];
    // Each try that timed out would cost the whole time limit.
    if (first.is_lone() && first.is_repeatable == true && first.cases[0].is_worth_shrinking &&
        first.trial.verdict != Verdict::time_limit) {
      judgement.shrunk = reducer.shrink_board(first);
    }
  }
  judgement.wrong_ranks = std::move(findings.wrong_ranks);
  judgement.is_interrupted = progress.should_stop();
  judgement.elapsed_seconds = watch.seconds();
  return judgement;
}

}  // namespace firenet
