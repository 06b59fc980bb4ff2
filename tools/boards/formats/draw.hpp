// Boards as text. A blockhouse is drawn as `@`.
#pragma once

#include <string>
#include <vector>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

#include "boards/formats/problem.hpp"

namespace firenet {

std::vector<std::string> rows_of(const Board& board);

// One line a row. With colour, blockhouses and walls stand out on a terminal.
std::string draw_placement(const Board& board, const std::vector<Position>& blockhouses,
                           bool colour);

// The inverses of rows_of() and on_one_line(). Each throws InputError.
Board board_of_rows(const std::vector<std::string>& rows);
Board board_of_line(const std::string& line);

// The board, and beside it the blockhouses that `place` gives, each line indented. Empty if it is
// too large for a screen.
std::string draw_beside(const Board& board, std::string_view title,
                        std::vector<Position> (*place)(const Board&),
                        const ProblemWriter& writer = ProblemWriter());
// The same with a certified best placement.
std::string draw_beside_best(const Board& board, const ProblemWriter& writer = ProblemWriter());

// "X../.../... (index 1): the answer is 3, not 4", without a line end. A board of more cells than
// that is only named.
std::string mismatch_line(const Board& board, int expected, std::optional<std::int64_t> actual,
                          int most_cells = 2500);
// The same for a report that has other ways to give a large board.
inline constexpr int kMostCellsOnShortLine = 300;
inline std::string short_line(const Mismatch& mismatch) {
  return mismatch_line(mismatch.board, mismatch.expected, mismatch.actual, kMostCellsOnShortLine);
}
// That line, and the drawing.
std::string draw_mismatch(const Mismatch& mismatch);

}  // namespace firenet
