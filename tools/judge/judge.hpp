// Judges a program on many boards, and finds the least input on which it fails.
#pragma once

#include <optional>
#include <string>

#include <firenet/sweep.hpp>

#include "judge/boards.hpp"
#include "judge/findings.hpp"
#include "support/progress.hpp"

namespace firenet {

struct JudgeOptions {
  int threads = 0;
  std::optional<std::uint64_t> batch = std::nullopt;  // The most boards in one run.
};

struct Judgement {
  std::uint64_t boards_in_all = 0;
  Tally tally;
  // It has more than one board only if the failure needs them in one run. Nothing if accepted.
  std::optional<Failure> counterexample;
  bool is_repeatable = true;
  // A crash that takes many boards, in a program whose verdict has a simpler cause.
  std::optional<Failure> also_crowded;

  Verdict verdict() const {
    return counterexample ? counterexample->trial.verdict : Verdict::accepted;
  }
};

// The batches, and so the judgement of a deterministic program, do not depend on the threads.
Judgement judge(const Program& program, const Boards& boards, const JudgeOptions& options,
                const Progress& progress);

std::string to_text(const Judgement& judgement);
std::string to_json(const Judgement& judgement);

}  // namespace firenet
