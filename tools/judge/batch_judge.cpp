#include "judge/batch_judge.hpp"

#include <algorithm>

namespace firenet {
namespace {

// A run hangs if it outlasts the time limit by this many times what its parts took.
constexpr double kPatience = 3;

}  // namespace

double BatchJudge::judge_into(Findings& findings, std::span<const Case> cases,
                              const Progress& progress) {
  progress.check();
  Trial trial = judged_.attempt(cases, progress);
  const Outcome outcome = trial.run.outcome;
  findings.tally.add_run(outcome);
  if (trial.has_answers()) {
    findings.add_answers(cases, std::move(trial));
    return outcome.seconds;
  }
  if (cases.size() == 1) {
    ++findings.tally.boards;
    findings.fatal = {{cases[0]}, std::move(trial)};
    return outcome.seconds;
  }

  // A timeout is costly to repeat, so it is split further.
  const bool has_timed_out = trial.verdict == Verdict::time_limit;
  const std::size_t parts = has_timed_out ? 8 : 2;
  const std::size_t each = (cases.size() + parts - 1) / parts;
  double seconds = 0;
  try {
    for (std::size_t at = 0; at < cases.size() && !findings.fatal; at += each) {
      seconds +=
          judge_into(findings, cases.subspan(at, std::min(each, cases.size() - at)), progress);
    }
  } catch (const Stopped&) {
    if (!has_timed_out)
      findings.add_batch_failure({{cases.begin(), cases.end()}, std::move(trial)});
    throw;
  }
  if (findings.fatal) return seconds;
  if (has_timed_out) {
    tell_hang_from_slowness(findings, cases, seconds, progress);
  } else {
    findings.add_batch_failure({{cases.begin(), cases.end()}, std::move(trial)});
  }
  return seconds;
}

// The run is repeated with time to spare. That doubles a slow program's time, so it is left out
// where the parts explain the timeout and a run of this length has finished before, or where the
// program is rejected anyway.
void BatchJudge::tell_hang_from_slowness(Findings& findings, std::span<const Case> cases,
                                         double seconds_of_parts, const Progress& progress) {
  const double limit = judged_.program.limits().seconds;
  const bool is_explained = seconds_of_parts >= limit / 2;
  if (!is_explained || (cases.size() > most_finished_late_ && !findings.has_failure())) {
    const JudgedProgram patient{judged_.program.with_seconds(limit + kPatience * seconds_of_parts),
                                judged_.writer};
    Trial trial = patient.attempt(cases, progress);
    findings.tally.add_run(trial.run.outcome);
    if (!trial.has_answers())
      return findings.add_batch_failure({{cases.begin(), cases.end()}, std::move(trial)});
    most_finished_late_ = std::max(most_finished_late_.load(), cases.size());
    Findings whole;
    whole.add_answers(cases, std::move(trial));
    findings.add_repeated(std::move(whole));
  }
  ++findings.tally.split_timeouts;
}

}  // namespace firenet
