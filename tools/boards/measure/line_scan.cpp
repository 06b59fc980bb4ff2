#include "boards/measure/line_scan.hpp"

#include <bit>
#include <cassert>

namespace firenet {
namespace {

LineBits cells_of_row(const Batch& batch, std::size_t i, int row, int first_col, int count) {
  const auto [walls, holes] = batch.bits(i, row * batch.shape().cols() + first_col, count);
  return {static_cast<std::uint32_t>(walls | holes) ^ ((1U << count) - 1),
          static_cast<std::uint32_t>(walls)};
}

void read_columns(const Batch& batch, std::size_t i, std::vector<LineBits>& lines) {
  constexpr int kAtOnce = 31;
  const int rows = batch.shape().rows();
  const int cols = batch.shape().cols();
  lines.assign(cols, {0, (1U << rows) - 1});
  for (int row = 0; row < rows; ++row) {
    for (int first = 0; first < cols; first += kAtOnce) {
      const int count = std::min(kAtOnce, cols - first);
      const LineBits cells = cells_of_row(batch, i, row, first, count);
      for (std::uint32_t left = cells.walls ^ ((1U << count) - 1); left != 0; left &= left - 1) {
        const int col = std::countr_zero(left);
        LineBits& line = lines[cols - 1 - first - col];
        line.walls ^= 1U << row;
        line.open |= (cells.open >> col & 1) << row;
      }
    }
  }
}

}  // namespace

void read_lines(const Batch& batch, std::size_t i, std::vector<LineBits>& lines) {
  assert(batch.shape().narrow_side() < 32);
  const int rows = batch.shape().rows();
  if (batch.shape().cols() > rows) return read_columns(batch, i, lines);
  lines.resize(rows);
  for (int row = 0; row < rows; ++row)
    lines[rows - 1 - row] = cells_of_row(batch, i, row, 0, batch.shape().cols());
}

}  // namespace firenet
