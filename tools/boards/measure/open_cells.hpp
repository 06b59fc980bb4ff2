#pragma once

#include <vector>

#include <firenet/certificate.hpp>

namespace firenet {

// For the methods whose work follows the open cells, and not the rectangle around them.
struct OpenCell {
  Position at;
  // Each segment has the number of its first open cell.
  int row_segment;
  int column_segment;

  // A cell sees itself.
  bool sees(const OpenCell& other) const {
    return row_segment == other.row_segment || column_segment == other.column_segment;
  }
};

// In reading order.
inline std::vector<OpenCell> open_cells(const Board& board) {
  constexpr int kNone = -1;
  std::vector<OpenCell> cells;
  cells.reserve(32);
  std::vector<int> down(board.cols(), kNone);
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0, across = kNone; col < board.cols(); ++col) {
      if (board.at(row, col) == Cell::wall) across = down[col] = kNone;
      if (board.at(row, col) != Cell::open) continue;
      if (across == kNone) across = static_cast<int>(cells.size());
      if (down[col] == kNone) down[col] = static_cast<int>(cells.size());
      cells.push_back({{row, col}, across, down[col]});
    }
  }
  return cells;
}

}  // namespace firenet
