#include <utility>

#include "boards/measure/algorithms.hpp"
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

}  // namespace firenet
