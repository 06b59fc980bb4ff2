// This folder turns boards into text and back. A Problem is Fire Net or one of its siblings: the
// same question, in other symbols and framing. read/ has the readers, draw.hpp and svg.hpp draw
// boards, and answers.hpp writes their answers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <firenet/board.hpp>

#include "boards/formats/read/symbols.hpp"

namespace firenet {

// How an input says which boards it has.
enum class Framing { until_zero, until_end, one_board, count_first };

struct Problem {
  std::string name;
  // In UTF-8. All are read, and the first of each kind is written.
  SymbolFlags symbols;
  bool has_holes;
  bool is_square;  // Its size line is "n", and otherwise "rows cols".
  Framing framing;
  int largest_side;
  std::string label = {};  // The line before each answer, with {} for its number from 1.
  std::string_view between_cells = {};

  // Nothing if an input can have any number.
  std::optional<std::uint64_t> most_boards() const;
  // The right output for board `number` of an input, from 1.
  std::string output(std::uint64_t number, std::int64_t answer) const;
};

// The first is the default.
std::span<const Problem> problems();
// In any letter case. Throws an InputError that lists the names.
const Problem& find_problem(std::string_view name);

// Writes the inputs of a problem.
class ProblemWriter {
 public:
  explicit ProblemWriter(const Problem& problem = problems()[0]);

  const Problem& problem() const { return problem_; }
  // Throws InputError if the problem has no symbol for a hole.
  void require_holes() const;

  // What comes before the boards of an input, and after them.
  std::string opening(std::uint64_t boards) const;
  std::string closing() const;
  // The size line and the rows. A board that is not square always has "rows cols".
  void append(const Board& board, std::string& text) const;
  std::string row(const Board& board, int row) const;

 private:
  void append_row(const Board& board, int row, std::string& text) const;

  Problem problem_;
  std::array<std::string, 3> symbols_;  // By Cell.
};

}  // namespace firenet
