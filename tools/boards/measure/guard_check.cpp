// Follows each guard's bullets over the board, and shares no code with the ways to find guards.
#include <algorithm>

#include <firenet/error.hpp>

#include "boards/measure/guards.hpp"

namespace firenet {

void check_guards(const Board& board, const std::vector<Position>& guards) {
  const auto is_on_board = [&](Position at) {
    return at.row >= 0 && at.row < board.rows() && at.col >= 0 && at.col < board.cols();
  };
  Board unseen = board;  // What a guard sees becomes a hole.
  for (const Position guard : guards) {
    if (!is_on_board(guard) || unseen.at(guard.row, guard.col) != Cell::open)
      throw CheckError("a guard stands on no open cell, or sees another");
    for (const Position step : {Position{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
      for (Position at = guard; is_on_board(at) && board.at(at.row, at.col) != Cell::wall;
           at = {at.row + step.row, at.col + step.col})
        unseen.set(at.row, at.col, Cell::hole);
    }
  }
  if (std::ranges::count(unseen.cells(), Cell::open) != 0)
    throw CheckError("no guard sees one of the open cells");
}

}  // namespace firenet
