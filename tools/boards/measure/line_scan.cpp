#include "boards/measure/line_scan.hpp"

#include <cassert>

#include "core/masks.hpp"

namespace firenet {
namespace {

LineBits cells_of_row(const Batch& batch, std::size_t i, int row, int first_col, int count) {
  const auto [walls, holes] = batch.bits(i, row * batch.shape().cols() + first_col, count);
  return {static_cast<std::uint32_t>(walls | holes) ^ ((1U << count) - 1),
          static_cast<std::uint32_t>(walls)};
}

// Turns blocks of eight rows and eight columns, with a byte for each column.
void read_columns(const Batch& batch, std::size_t i, std::vector<LineBits>& lines) {
  const int rows = batch.shape().rows();
  const int cols = batch.shape().cols();
  lines.assign(cols, {});
  for (int top = 0; top < rows; top += 8) {
    for (int left = 0; left < cols; left += 8) {
      const int count = std::min(8, cols - left);
      std::uint64_t open = 0;
      std::uint64_t walls = 0;
      for (int row = top; row < std::min(rows, top + 8); ++row) {
        const LineBits cells = cells_of_row(batch, i, row, left, count);
        open |= spread_bits(cells.open) << (row - top);
        walls |= spread_bits(cells.walls) << (row - top);
      }
      for (int col = left; col < left + count; ++col, open >>= 8, walls >>= 8) {
        lines[cols - 1 - col].open |= static_cast<std::uint32_t>(open & 0xff) << top;
        lines[cols - 1 - col].walls |= static_cast<std::uint32_t>(walls & 0xff) << top;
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
