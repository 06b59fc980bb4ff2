#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <firenet/certificate.hpp>

#include "judge/shorten.hpp"
#include "system/in_order.hpp"

namespace firenet {
namespace {

// Enough to hide the start of a JVM, and to overflow the arrays that programs keep cases in.
constexpr std::uint64_t kDefaultBatch = 4096;
constexpr std::uint64_t kMostCellsInBatch = 1 << 24;
// A failure that comes back this often in a row is taken to be no accident.
constexpr int kReruns = 3;

// Thrown in the runs of later batches, once a batch has ended the judging.
struct Needless {};

std::vector<Case> cases_of(const Space& space, std::uint64_t begin, std::uint64_t end) {
  std::vector<Case> cases;
  space.contents().visit({begin, std::min(end, space.size())}, [&](Board board, const Part&) {
    const int expected = certify(board).answer();
    cases.push_back({std::move(board), expected});
  });
  return cases;
}

Findings judge_all(const Program& program, const Space& boards, const JudgeOptions& options,
                   const Progress& progress) {
  const std::uint64_t batch = std::clamp<std::uint64_t>(
      kMostCellsInBatch / std::ranges::max(boards.contents().shapes(), {}, &Shape::cells).cells(),
      1, options.batch.value_or(kDefaultBatch));
  Findings findings;
  std::atomic<bool> is_over = false;
  std::mutex progress_mutex;
  double answered = 0;
  const auto on_progress = [&](std::size_t more) {
    if (is_over) throw Needless();
    const std::scoped_lock lock(progress_mutex);
    progress(answered += static_cast<double>(more), static_cast<double>(boards.size()));
  };
  const auto run_batch = [&](std::uint64_t i) {
    try {
      return judge_batch(program, cases_of(boards, i * batch, (i + 1) * batch), on_progress);
    } catch (const Needless&) {
      return Findings();
    }
  };
  make_in_order((boards.size() + batch - 1) / batch, options.threads, run_batch,
                [&](Findings later) {
                  findings.add(std::move(later));
                  is_over = findings.fatal.has_value();
                  return !is_over;
                });
  return findings;
}

// Reruns parts of a failure, to find the least that shows it.
class Reducer {
 public:
  Reducer(const Program& program, std::function<void()> heartbeat)
      : program_(program), heartbeat_(std::move(heartbeat)) {}

  Failure reduce(Failure failure) const {
    shorten(failure.cases, [&](std::span<const Case> cases) {
      Trial trial = try_program(program_, cases, heartbeat_);
      if (trial.verdict != failure.trial.verdict) return false;
      failure = {{cases.begin(), cases.end()}, std::move(trial)};
      return true;
    });
    // To repeat a timeout would take as long again.
    failure.is_repeatable = failure.trial.verdict == Verdict::time_limit || recurs(failure);
    return failure;
  }

  // The board at `place` alone, unless it is wrong only after others.
  Failure reduce_wrong(const Failure& run, std::size_t place) const {
    Failure alone{{run.cases[place]}, run.trial};
    alone.trial.answers = {run.trial.answers[place]};
    alone.trial.run.output = std::to_string(alone.trial.answers[0]) + '\n';
    if (recurs(alone)) return alone;
    Failure sequence = reduce(run);
    alone.is_repeatable = false;
    return sequence.is_repeatable ? sequence : alone;
  }

 private:
  bool recurs(const Failure& failure) const {
    for (int rerun = 0; rerun < kReruns; ++rerun) {
      const Trial trial = try_program(program_, failure.cases, heartbeat_);
      if (trial.verdict != failure.trial.verdict) return false;
    }
    return true;
  }

  const Program& program_;
  std::function<void()> heartbeat_;
};

}  // namespace

Judgement judge(const Program& program, const Space& boards, const JudgeOptions& options,
                const Progress& progress) {
  const Findings findings = judge_all(program, boards, options, progress);
  const Reducer reducer(program, [&] {
    progress(static_cast<double>(findings.tally.boards), static_cast<double>(boards.size()));
  });
  std::vector<Failure> failures;
  if (findings.fatal) failures.push_back(reducer.reduce(*findings.fatal));
  if (findings.wrong)
    failures.push_back(reducer.reduce_wrong(*findings.wrong, findings.smallest_wrong));
  if (findings.crowded) {
    // An overrun array can spoil answers before it crashes, so the crash outranks such answers.
    const bool is_symptom = findings.wrong && failures.back().cases.size() > kFewBoards;
    failures.insert(failures.end() - (is_symptom ? 1 : 0), reducer.reduce(*findings.crowded));
  }
  return {boards.size(), findings.tally, std::move(failures)};
}

}  // namespace firenet
