// naive: tries every legal placement. The oracle: it is kept obviously right, not fast.
//
// Cost: exponential in the cells.
// Tested against every other solver on all layouts up to 4x4, and on random boards with holes.
#include <algorithm>
#include <bitset>

#include "core/builtin.hpp"

namespace firenet {
namespace {

constexpr int kMaxCells = 36;
using Placement = std::bitset<kMaxCells>;

// Cells are decided in reading order, so fire can only come from the left or from above.
bool is_under_fire(const Board& board, const Placement& built, int row, int col) {
  for (int left = col - 1; left >= 0 && board.at(row, left) != Cell::wall; --left) {
    if (built[row * board.cols() + left]) return true;
  }
  for (int up = row - 1; up >= 0 && board.at(up, col) != Cell::wall; --up) {
    if (built[up * board.cols() + col]) return true;
  }
  return false;
}

// The most blockhouses that can be added at (row, col) and after it.
int most_from(const Board& board, Placement built, int row, int col) {
  if (row == board.rows()) return 0;
  if (col == board.cols()) return most_from(board, built, row + 1, 0);

  const int if_skipped = most_from(board, built, row, col + 1);
  if (board.at(row, col) != Cell::open || is_under_fire(board, built, row, col)) return if_skipped;
  built[row * board.cols() + col] = true;
  return std::max(if_skipped, 1 + most_from(board, built, row, col + 1));
}

}  // namespace

class Naive final : public Solver {
 public:
  Naive() : Solver("naive", "Tries every legal placement", {.cells = kMaxCells}) {}

 private:
  int answer(const Board& board) const override { return most_from(board, {}, 0, 0); }
};

template const Solver* builtin<Naive>();

}  // namespace firenet
