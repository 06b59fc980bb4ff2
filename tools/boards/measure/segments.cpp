#include <algorithm>
#include <utility>

#include "boards/measure/algorithms.hpp"
#include "boards/measure/open_cells.hpp"
#include "boards/measure/union_find.hpp"

namespace firenet {

std::int64_t count_row_segments(const Board& board) {
  std::int64_t segments = 0;
  for (int row = 0; row < board.rows(); ++row) {
    bool is_counted = false;
    for (const Cell cell : board.cells().subspan(row * board.cols(), board.cols())) {
      segments += cell == Cell::open && !is_counted ? 1 : 0;
      if (cell != Cell::hole) is_counted = cell == Cell::open;
    }
  }
  return segments;
}

std::int64_t count_column_segments(const Board& board) {
  return count_row_segments(board.transposed());
}

// Each row segment starts as a group, and an open cell joins it to the last one that its column
// segment has met.
std::int64_t count_components(const Board& board) {
  constexpr int kNone = -1;
  UnionFind groups;
  std::vector<int> above(board.cols(), kNone);
  std::int64_t components = 0;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0, segment = kNone; col < board.cols(); ++col) {
      if (board.at(row, col) == Cell::wall) segment = above[col] = kNone;
      if (board.at(row, col) != Cell::open) continue;
      if (segment == kNone) {
        segment = groups.add();
        ++components;
      }
      const int other = std::exchange(above[col], segment);
      if (other != kNone && groups.join(segment, other)) --components;
    }
  }
  return components;
}

void for_each_component(const Board& board, const std::function<void(const Component&)>& visit) {
  std::vector<OpenCell> cells = open_cells(board);
  UnionFind groups;
  for (const OpenCell& cell : cells) {
    groups.add();
    groups.join(cell.row_segment, cell.column_segment);
  }
  const auto group_of = [&](const OpenCell& cell) { return groups.root_of(cell.row_segment); };
  std::ranges::stable_sort(cells, {}, group_of);
  for (auto first = cells.begin(); first != cells.end();) {
    const auto end = std::find_if(first, cells.end(), [&](const OpenCell& cell) {
      return group_of(cell) != group_of(*first);
    });
    const std::span own(std::exchange(first, end), end);
    const auto [left, right] =
        std::ranges::minmax(own, {}, [](const OpenCell& cell) { return cell.at.col; });
    const Position corner{own.front().at.row, left.at.col};
    Board part(Shape(own.back().at.row - corner.row + 1, right.at.col - corner.col + 1));
    for (int row = 0; row < part.rows(); ++row) {
      for (int col = 0; col < part.cols(); ++col)
        part.set(
            row, col,
            board.at(corner.row + row, corner.col + col) == Cell::hole ? Cell::hole : Cell::wall);
    }
    for (const OpenCell& cell : own)
      part.set(cell.at.row - corner.row, cell.at.col - corner.col, Cell::open);
    visit({corner, std::move(part)});
  }
}

}  // namespace firenet
