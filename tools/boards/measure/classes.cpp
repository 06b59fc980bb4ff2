// The measures by which papers restrict polyominoes to a class.
#include <algorithm>
#include <array>
#include <optional>

#include "boards/measure/algorithms.hpp"
#include "boards/measure/union_find.hpp"

namespace firenet {
namespace {

// The first and the last open cell of a row.
struct OpenStretch {
  int first;
  int last;
};

// Which corners of the smallest rectangle around the open cells are open, clockwise from the top
// left. Nothing unless the board is convex.
//
// It is if each row is one stretch that touches the one before, and neither end of the stretches
// moves outwards again once it has moved inwards.
std::optional<std::array<bool, 4>> open_corners(const Board& board) {
  std::optional<OpenStretch> top;
  OpenStretch above{};
  OpenStretch widest{};
  for (int row = 0, last_row = 0; row < board.rows(); ++row) {
    const auto cells = board.cells().subspan(row * board.cols(), board.cols());
    const auto open = static_cast<int>(std::ranges::count(cells, Cell::open));
    if (open == 0) continue;
    const auto first = static_cast<int>(std::ranges::find(cells, Cell::open) - cells.begin());
    if (std::ranges::count(cells.subspan(first, open), Cell::open) != open) return std::nullopt;
    const OpenStretch now{first, first + open - 1};
    if (!top) {
      top = above = widest = now;
      last_row = row;
    }
    const bool touches = row <= last_row + 1 && now.first <= above.last && above.first <= now.last;
    const bool has_dent = (now.first < above.first && above.first > widest.first) ||
                          (now.last > above.last && above.last < widest.last);
    if (!touches || has_dent) return std::nullopt;
    widest = {std::min(widest.first, now.first), std::max(widest.last, now.last)};
    above = now;
    last_row = row;
  }
  if (!top) return std::nullopt;
  return {{top->first == widest.first, top->last == widest.last, above.last == widest.last,
           above.first == widest.first}};
}

}  // namespace

std::int64_t count_blocks(const Board& board) {
  const auto is_open = [&](int row, int col) { return board.at(row, col) == Cell::open; };
  std::int64_t blocks = 0;
  for (int row = 1; row < board.rows(); ++row) {
    for (int col = 1; col < board.cols(); ++col) {
      if (is_open(row, col) && is_open(row, col - 1) && is_open(row - 1, col) &&
          is_open(row - 1, col - 1))
        ++blocks;
    }
  }
  return blocks;
}

// The outside is one more group, which the walls on the border join.
std::int64_t count_enclosures(const Board& board) {
  constexpr int kNoWall = -1;
  UnionFind groups;
  const int outside = groups.add();
  std::vector<int> above(board.cols(), outside);
  std::int64_t enclosures = 0;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0, group = outside; col < board.cols(); above[col++] = group) {
      if (board.at(row, col) != Cell::wall) {
        group = kNoWall;
        continue;
      }
      if (group == kNoWall) {
        group = groups.add();
        ++enclosures;
      }
      if (above[col] != kNoWall && groups.join(group, above[col])) --enclosures;
      const bool is_last = row + 1 == board.rows() || col + 1 == board.cols();
      if (is_last && groups.join(group, outside)) --enclosures;
    }
  }
  return enclosures;
}

std::int64_t is_convex(const Board& board) { return open_corners(board) ? 1 : 0; }

std::int64_t is_skew(const Board& board) {
  const auto open = open_corners(board).value_or(std::array<bool, 4>());
  return (open[0] && open[2]) || (open[1] && open[3]) ? 1 : 0;
}

std::int64_t is_stack(const Board& board) {
  const auto open = open_corners(board).value_or(std::array<bool, 4>());
  return (open[0] || open[2]) && (open[1] || open[3]) ? 1 : 0;
}

std::int64_t is_ferrers(const Board& board) {
  const auto open = open_corners(board).value_or(std::array<bool, 4>());
  return std::ranges::count(open, true) >= 3 ? 1 : 0;
}

}  // namespace firenet
