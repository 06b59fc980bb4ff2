#pragma once

#include <cstdint>

#include <firenet/board.hpp>

#include "base/system/output_file.hpp"
#include "boards/formats/problem.hpp"
#include "core/batch.hpp"

namespace firenet {

// Answers boards by the solvers that suit them, and writes the output of a problem. Boards of
// one shape wait for each other, since a solver is many times faster on them together.
class AnswerWriter {
 public:
  AnswerWriter(const Problem& problem, OutputFile& output) : problem_(problem), output_(output) {}

  void add(const Board& board);
  void write_waiting();

 private:
  const Problem& problem_;
  OutputFile& output_;
  std::uint64_t written_ = 0;
  Batch waiting_;
};

}  // namespace firenet
