#include "judge/findings.hpp"

#include <algorithm>

#include "core/order.hpp"

namespace firenet {
namespace {

const Board& smallest_wrong_board(const Findings& findings) {
  return findings.wrong.value().cases[findings.smallest_wrong].board;
}

void count_answers(std::span<const Case> cases, Trial trial, Findings& findings) {
  findings.tally.boards = cases.size();
  std::optional<std::size_t> smallest;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (trial.answers[i] == cases[i].expected) continue;
    ++(trial.answers[i] > cases[i].expected ? findings.tally.too_high : findings.tally.too_low);
    if (!smallest || is_smaller_board(cases[i].board, cases[*smallest].board)) smallest = i;
  }
  if (!smallest) return;
  findings.wrong = {{cases.begin(), cases.end()}, std::move(trial)};
  findings.smallest_wrong = *smallest;
}

bool is_crash(Verdict verdict) {
  return verdict == Verdict::runtime_error || verdict == Verdict::memory_limit;
}

// Files a run that gave no answers, although no lone board of it fails.
void blame_the_crowd(Failure failure, Findings& findings) {
  const Verdict verdict = failure.trial.verdict;
  if (verdict == Verdict::time_limit) {
    ++findings.tally.split_timeouts;
  } else if (verdict == Verdict::bad_output && failure.cases.size() <= kFewBoards) {
    // As from a program that reads one board only. To go on would take a run for each board.
    findings.fatal = std::move(failure);
  } else if (!findings.crowded ||
             (is_crash(verdict) && !is_crash(findings.crowded->trial.verdict))) {
    findings.crowded = std::move(failure);
  }
}

}  // namespace

void Findings::add(Findings later) {
  tally.boards += later.tally.boards;
  tally.too_high += later.tally.too_high;
  tally.too_low += later.tally.too_low;
  tally.runs += later.tally.runs;
  tally.split_timeouts += later.tally.split_timeouts;
  tally.seconds += later.tally.seconds;
  tally.longest_run = std::max(tally.longest_run, later.tally.longest_run);
  tally.peak_bytes = std::max(tally.peak_bytes, later.tally.peak_bytes);
  if (!fatal) fatal = std::move(later.fatal);
  if (!crowded) crowded = std::move(later.crowded);
  if (later.wrong &&
      (!wrong || is_smaller_board(smallest_wrong_board(later), smallest_wrong_board(*this)))) {
    wrong = std::move(later.wrong);
    smallest_wrong = later.smallest_wrong;
  }
}

Findings judge_batch(const Program& program, std::span<const Case> cases,
                     const std::function<void(std::size_t)>& on_progress) {
  Trial trial = try_program(program, cases, [&] { on_progress(0); });
  const Outcome& outcome = trial.run.outcome;
  Findings findings;
  findings.tally = {.runs = 1,
                    .seconds = outcome.seconds,
                    .longest_run = outcome.seconds,
                    .peak_bytes = outcome.peak_bytes};
  if (trial.has_answers()) {
    count_answers(cases, std::move(trial), findings);
    on_progress(cases.size());
    return findings;
  }
  if (cases.size() == 1) {
    findings.tally.boards = 1;
    findings.fatal = {{cases[0]}, std::move(trial)};
    return findings;
  }

  // A timeout is costly to repeat, so it is split further.
  const std::size_t parts = trial.verdict == Verdict::time_limit ? 8 : 2;
  const std::size_t each = (cases.size() + parts - 1) / parts;
  for (std::size_t at = 0; at < cases.size() && !findings.fatal; at += each) {
    findings.add(
        judge_batch(program, cases.subspan(at, std::min(each, cases.size() - at)), on_progress));
  }
  if (!findings.fatal) blame_the_crowd({{cases.begin(), cases.end()}, std::move(trial)}, findings);
  return findings;
}

}  // namespace firenet
