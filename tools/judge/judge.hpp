// Judges a program on many boards, and finds the least input on which it fails.
#pragma once

#include <optional>
#include <string>

#include "judge/findings.hpp"
#include "space/contents.hpp"
#include "system/progress.hpp"

namespace firenet {

struct JudgeOptions {
  int threads = 0;
  std::optional<std::uint64_t> batch = std::nullopt;  // The most boards in one run.
};

struct Judgement {
  std::uint64_t boards_in_all = 0;
  Tally tally;
  // The counterexample, and then any other kind of failure that was seen. None if accepted. Each
  // has more than one board only if it needs them in one run.
  std::vector<Failure> failures;

  Verdict verdict() const {
    return failures.empty() ? Verdict::accepted : failures[0].trial.verdict;
  }
};

// The batches, and so the judgement of a deterministic program, do not depend on the threads.
Judgement judge(const Program& program, const Space& boards, const JudgeOptions& options,
                const Progress& progress);

std::string to_text(const Judgement& judgement);
std::string to_json(const Judgement& judgement);

}  // namespace firenet
