#include "commands/search/moves.hpp"

#include <algorithm>
#include <numeric>

namespace firenet {
namespace {

int below(RandomStream& random, int bound) { return static_cast<int>(random.below(bound)); }

// Swaps two random cells, which are neighbours half of the time. Returns whether the board changed.
bool swap_cells(Board& board, RandomStream& random) {
  const int row = below(random, board.rows());
  const int col = below(random, board.cols());
  const bool is_near = random.below(2) == 0;
  const auto other = [&](int place, int side) {
    return is_near ? std::clamp(place + below(random, 3) - 1, 0, side - 1) : below(random, side);
  };
  const int other_row = other(row, board.rows());
  const int other_col = other(col, board.cols());
  const Cell cell = board.at(row, col);
  board.set(row, col, board.at(other_row, other_col));
  board.set(other_row, other_col, cell);
  return board.at(row, col) != cell;
}

// Gives a random cell another kind, unless that leaves too few walls or too many. Returns whether
// the board changed.
bool replace_cell(Board& board, const Selection& selection, RandomStream& random) {
  const int row = below(random, board.rows());
  const int col = below(random, board.cols());
  const int kinds = selection.with_holes ? 3 : 2;
  const Cell before = board.at(row, col);
  const int other_kind = (static_cast<int>(before) + 1 + below(random, kinds - 1)) % kinds;
  board.set(row, col, static_cast<Cell>(other_kind));
  if (!selection.walls) return true;
  const std::ptrdiff_t walls = std::ranges::count(board.cells(), Cell::wall);
  if (walls >= selection.walls->low && walls <= selection.walls->high) return true;
  board.set(row, col, before);
  return false;
}

}  // namespace

void change_cells(Board& board, const Selection& selection, RandomStream& random) {
  const bool prefers_swap = random.below(2) == 0;
  const bool can_only_swap =
      selection.walls && !selection.with_holes && selection.walls->low == selection.walls->high;
  const int attempts_of_a_kind = 4 * board.shape().cells();
  const int changes = random.below(3) == 0 ? 2 : 1;
  for (int change = 0; change < changes; ++change) {
    bool has_changed = false;
    for (int attempt = 0; !has_changed && attempt < 2 * attempts_of_a_kind; ++attempt) {
      // If no change of the preferred kind turns up, the other kind is tried.
      const bool swaps = attempt < attempts_of_a_kind ? prefers_swap : !prefers_swap;
      has_changed = swaps || can_only_swap ? swap_cells(board, random)
                                           : replace_cell(board, selection, random);
    }
  }
}

// The best grids are made of diagonal runs of walls. Reversing or moving lines keeps those whole.
void reorder_lines(Board& board, RandomStream& random) {
  const int side = board.rows();
  if (side == 1) return;
  std::vector<int> order(side);
  std::iota(order.begin(), order.end(), 0);
  const int one = below(random, side);
  const int other = (one + 1 + below(random, side - 1)) % side;
  const auto first = order.begin() + std::min(one, other);
  const auto last = order.begin() + std::max(one, other);
  const int kind = below(random, 3);
  if (kind == 0) std::iter_swap(first, last);
  if (kind == 1) std::reverse(first, last + 1);
  if (kind == 2)
    std::rotate(first, first + 1 + below(random, static_cast<int>(last - first)), last + 1);
  const bool are_rows = random.below(2) == 0;
  const Board before = board;
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col)
      board.set(row, col, are_rows ? before.at(order[row], col) : before.at(row, order[col]));
  }
}

bool is_permutation_grid(const Board& board) {
  const auto has_one_in_each_row = [](const Board& grid) {
    for (int row = 0; row < grid.rows(); ++row) {
      if (std::ranges::count(grid.cells().subspan(row * grid.cols(), grid.cols()), Cell::wall) != 1)
        return false;
    }
    return true;
  };
  return has_one_in_each_row(board) && has_one_in_each_row(board.transposed());
}

}  // namespace firenet
