// Writes answers: as the output of a problem, or with their certificates as JSON.
#pragma once

#include <cstdint>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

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

// One line of JSON. It is streamed, since a large board has millions of blockhouses. Each of
// `more_fields` starts with a comma.
void write_json_line(OutputFile& file, const Board& board, const Certificate& certificate,
                     std::string_view more_fields);

// In the form of the blockhouses.
std::string json_cells(const std::vector<Position>& cells);
// In quotes. The text is UTF-8 without control characters, as printable() gives it.
std::string json_string(std::string_view text);

}  // namespace firenet
