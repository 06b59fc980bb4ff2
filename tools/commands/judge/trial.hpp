// One run of a program on some boards, and what it shows.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/system/program.hpp"
#include "boards/formats/problem.hpp"

namespace firenet {

enum class Verdict {
  accepted,
  wrong_answer,
  time_limit,
  memory_limit,
  runtime_error,
  bad_output,
  compile_error,
  interrupted,  // Before any failure was seen.
  not_judged    // By a fault of the machine, such as a missing compiler.
};

// "wrong-answer"
std::string to_string(Verdict verdict);

// A board and its certified answer.
struct Case {
  Board board;
  int expected;
  std::uint64_t rank = 0;  // In the space.
  bool is_worth_shrinking = false;
};

Case case_of(Board board);

struct Trial {
  Verdict verdict = Verdict::accepted;
  std::vector<std::int64_t> answers;  // One for each board, or none if the run failed.
  std::string cause;  // Why it failed: "was killed by SIGSEGV (Segmentation fault)".
  std::string hint;
  Run run;

  bool has_answers() const { return !answers.empty(); }
  std::string output_start() const { return run.output.substr(0, 400); }
};

// Boards, and the run in which they failed.
struct Failure {
  std::vector<Case> cases;
  Trial trial;
  std::optional<bool> is_repeatable = std::nullopt;  // Nothing until it has been run again.

  bool has_one_board() const { return cases.size() == 1; }
  bool is_wrong_at(std::size_t i) const {
    return trial.has_answers() && trial.answers[i] != cases[i].expected;
  }
};

// A program, and the problem whose format it reads and writes.
struct JudgedProgram {
  // Starts it once, on these boards and with this time limit. Many threads may call it at once.
  std::function<Run(std::span<const Case>, double seconds, const Progress&)> run;
  RunLimits limits;
  ProblemWriter writer;

  // Such a run, and what it shows. It gets the time limit, and `more_seconds`.
  Trial attempt(std::span<const Case> cases, const Progress& progress,
                double more_seconds = 0) const;
};

// A `run` for a real program.
Run run_on(const Program& program, std::span<const Case> cases, const ProblemWriter& writer,
           const Progress& progress);

// The boards as one input of the problem.
std::string to_input(std::span<const Case> cases, const ProblemWriter& writer);

// Takes boards out of a sequence that fails, for as long as it still fails. Each call of `fails`
// that returns true is on fewer boards than the one before.
void shorten(std::vector<Case> cases, const std::function<bool(std::span<const Case>)>& fails);

}  // namespace firenet
