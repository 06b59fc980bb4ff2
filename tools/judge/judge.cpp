#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <firenet/certificate.hpp>

#include "judge/shrink.hpp"
#include "support/in_order.hpp"

namespace firenet {
namespace {

// Enough to hide the start of a JVM, and to overflow the arrays that programs keep cases in.
constexpr std::uint64_t kDefaultBatch = 4096;
constexpr std::uint64_t kMostCellsInBatch = 1 << 24;

// Thrown in the runs of later batches, once a batch has ended the judging.
struct Needless {};

std::vector<Case> cases_of(const Boards& boards, std::uint64_t begin, std::uint64_t end) {
  std::vector<Case> cases;
  for (std::uint64_t i = begin; i < std::min(end, boards.size); ++i) {
    Board board = boards.at(i);
    const int expected = certify(board).answer();
    cases.push_back({std::move(board), expected});
  }
  return cases;
}

Findings judge_all(const Program& program, const Boards& boards, const JudgeOptions& options,
                   const Progress& progress) {
  const std::uint64_t batch = std::clamp<std::uint64_t>(kMostCellsInBatch / boards.most_cells, 1,
                                                        options.batch.value_or(kDefaultBatch));
  Findings findings;
  std::atomic<bool> is_over = false;
  std::mutex progress_mutex;
  double answered = 0;
  const auto on_progress = [&](std::size_t more) {
    if (is_over) throw Needless();
    const std::scoped_lock lock(progress_mutex);
    progress(answered += static_cast<double>(more), static_cast<double>(boards.size));
  };
  const auto run_batch = [&](std::uint64_t i) {
    try {
      return judge_batch(program, cases_of(boards, i * batch, (i + 1) * batch), on_progress);
    } catch (const Needless&) {
      return Findings();
    }
  };
  make_in_order((boards.size + batch - 1) / batch, options.threads, run_batch, [&](Findings later) {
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

  std::optional<Failure> repeat(std::span<const Case> cases, Verdict verdict) const {
    Trial trial = try_program(program_, cases, heartbeat_);
    if (trial.verdict != verdict) return std::nullopt;
    return Failure{{cases.begin(), cases.end()}, std::move(trial)};
  }

  Failure reduce(Failure failure) const {
    shrink(failure.cases, [&](std::span<const Case> cases) {
      std::optional<Failure> again = repeat(cases, failure.trial.verdict);
      if (again) failure = std::move(*again);
      return again.has_value();
    });
    return failure;
  }

 private:
  const Program& program_;
  std::function<void()> heartbeat_;
};

}  // namespace

Judgement judge(const Program& program, const Boards& boards, const JudgeOptions& options,
                const Progress& progress) {
  const Findings findings = judge_all(program, boards, options, progress);
  const Reducer reducer(program, [&] {
    progress(static_cast<double>(findings.tally.boards), static_cast<double>(boards.size));
  });
  Judgement judgement;
  judgement.boards_in_all = boards.size;
  judgement.tally = findings.tally;
  std::optional<Failure>& found = judgement.counterexample;

  if (findings.fatal) {
    found = reducer.reduce(*findings.fatal);
    return judgement;
  }
  if (findings.wrong) {
    const Case& smallest = findings.wrong->cases[findings.smallest_wrong];
    found = reducer.repeat({&smallest, 1}, Verdict::wrong_answer);
  }
  // An overrun array can spoil answers before it crashes, so a crash outranks a leak of state.
  if (findings.crowded)
    (found ? judgement.also_crowded : found) = reducer.reduce(*findings.crowded);
  if (!found && findings.wrong) found = reducer.reduce(*findings.wrong);
  if (found && found->cases.size() > 1) {
    judgement.is_repeatable = reducer.repeat(found->cases, found->trial.verdict).has_value();
  }
  return judgement;
}

}  // namespace firenet
