#include "judge/reducer.hpp"

#include "judge/shorten.hpp"
#include "space/shrink.hpp"
#include "system/progress.hpp"

namespace firenet {
namespace {

// A failure that comes back this often in a row is taken to be no accident.
constexpr int kReruns = 3;
constexpr int kMostRunsForLone = 100;
constexpr double kSecondsToShrink = 60;

}  // namespace

Failure Reducer::reduce(Failure failure) const {
  // A timeout counts as repeatable without a rerun, which would cost the time limit again. If it
  // needs several boards, it has been seen twice already: once more with time to spare.
  const bool is_timeout = failure.trial.verdict == Verdict::time_limit;
  if (is_timeout) failure.is_repeatable = true;
  // Shorter runs get as long as the run that hung, so that one that is only slow does not count.
  const double seconds =
      is_timeout ? failure.trial.run.outcome.seconds : judged_.program.limits().seconds;
  const JudgedProgram patient{
      judged_.program.with_seconds(std::max(seconds, judged_.program.limits().seconds)),
      judged_.writer};
  until_stopped([&] {
    shorten(failure.cases, [&](std::span<const Case> cases) {
      Trial trial = patient.attempt(cases, progress_);
      if (trial.verdict != failure.trial.verdict) return false;
      failure.cases = {cases.begin(), cases.end()};
      failure.trial = std::move(trial);
      return true;
    });
    failure.is_repeatable = is_timeout || recurs(failure);
  });
  return failure;
}

Failure Reducer::alone(const Failure& run, std::size_t place) const {
  Failure alone{{run.cases[place]}, run.trial};
  alone.trial.answers = {run.trial.answers[place]};
  alone.trial.run.output = judged_.writer.problem().output(1, alone.trial.answers[0]);
  until_stopped([&] { alone.is_repeatable = recurs(alone); });
  return alone;
}

Failure Reducer::reduce_wrong(const Failure& run, std::size_t place) const {
  Failure lone = alone(run, place);
  if (lone.is_repeatable == true) return lone;
  Failure sequence = reduce(run);
  return sequence.is_repeatable == false ? lone : sequence;
}

std::optional<Failure> Reducer::find_lone(std::span<const Case> suspects,
                                          std::size_t length) const {
  std::optional<Failure> found;
  until_stopped([&] {
    int runs = 0;
    for (std::size_t at = 0; at < suspects.size() && runs++ < kMostRunsForLone; at += length) {
      const auto cases = suspects.subspan(at, std::min(length, suspects.size() - at));
      const Failure run{{cases.begin(), cases.end()}, judged_.attempt(cases, progress_)};
      for (std::size_t i = 0; i < cases.size() && runs < kMostRunsForLone; ++i) {
        if (!run.is_wrong_at(i)) continue;
        ++runs;
        if (Failure lone = alone(run, i); lone.is_repeatable == true) {
          found = std::move(lone);
          return;
        }
      }
    }
  });
  return found;
}

Failure Reducer::shrink_board(Failure failure) const {
  const Stopwatch watch;
  const Shape shape = failure.cases[0].board.shape();
  const bool keep_square = judged_.writer.problem().is_square && shape.rows() == shape.cols();
  until_stopped([&] {
    shrink(
        failure.cases[0].board, keep_square, [&] { return watch.seconds() > kSecondsToShrink; },
        [&](const Board& board) {
          std::vector cases = {case_of(board)};
          Trial trial = judged_.attempt(cases, progress_);
          if (trial.verdict != failure.trial.verdict) return false;
          failure.cases = std::move(cases);
          failure.trial = std::move(trial);
          return true;
        });
  });
  return failure;
}

bool Reducer::recurs(const Failure& failure) const {
  for (int rerun = 0; rerun < kReruns; ++rerun) {
    if (judged_.attempt(failure.cases, progress_).verdict != failure.trial.verdict) return false;
  }
  return true;
}

}  // namespace firenet
