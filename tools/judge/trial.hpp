// One run of a program on some boards, and what it shows.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <firenet/board.hpp>

#include "system/program.hpp"

namespace firenet {

enum class Verdict { accepted, wrong_answer, time_limit, memory_limit, runtime_error, bad_output };

// A board and its certified answer.
struct Case {
  Board board;
  int expected;
};

struct Trial {
  Verdict verdict = Verdict::accepted;
  std::vector<std::int64_t> answers;  // One for each board, or none if the run failed.
  std::string cause;  // Why it failed: "was killed by SIGSEGV (Segmentation fault)".
  std::string hint;
  Run run;

  bool has_answers() const { return !answers.empty(); }
};

// The boards in the puzzle's format, with the closing 0.
std::string to_input(std::span<const Case> cases);

Trial try_program(const Program& program, std::span<const Case> cases,
                  const std::function<void()>& heartbeat);

}  // namespace firenet
