#include "space/symmetry.hpp"

#include <utility>

namespace firenet {
namespace {

// The bits of `symmetry` flip the rows, flip the columns and transpose.
int image_of(int cell, Shape shape, int symmetry) {
  int row = cell / shape.cols();
  int col = cell % shape.cols();
  if ((symmetry & 1) != 0) row = shape.rows() - 1 - row;
  if ((symmetry & 2) != 0) col = shape.cols() - 1 - col;
  if ((symmetry & 4) != 0) std::swap(row, col);
  return row * shape.cols() + col;
}

int other_symmetries(Shape shape) { return shape.rows() == shape.cols() ? 7 : 3; }

}  // namespace

bool is_lowest(const Board& board) {
  const std::span<const Cell> cells = board.cells();
  for (int symmetry = other_symmetries(board.shape()); symmetry > 0; --symmetry) {
    for (int cell = board.shape().cells() - 1; cell >= 0; --cell) {
      const Cell image = cells[image_of(cell, board.shape(), symmetry)];
      if (image < cells[cell]) return false;
      if (image > cells[cell]) break;
    }
  }
  return true;
}

Symmetries::Symmetries(Shape shape)
    : bytes_((shape.cells() + 7) / 8), symmetries_(other_symmetries(shape)) {
  for (int symmetry = 1; Images & images : symmetries_) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      const int image = image_of(cell, shape, symmetry);
      for (std::uint64_t byte = 0; byte < 256; ++byte) {
        images[cell / 8][byte] |= ((byte >> (cell % 8)) & 1) << image;
      }
    }
    ++symmetry;
  }
}

bool Symmetries::is_lowest(std::uint64_t index) const {
  for (const Images& images : symmetries_) {
    std::uint64_t image = 0;
    for (int i = 0; i < bytes_; ++i) image |= images[i][(index >> (8 * i)) & 0xff];
    if (image < index) return false;
  }
  return true;
}

}  // namespace firenet
