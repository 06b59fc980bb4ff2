#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include <firenet/board.hpp>
#include <firenet/error.hpp>

namespace firenet {
namespace {

void require_filled(Shape shape, std::span<const Cell> cells) {
  if (std::ssize(cells) == shape.cells()) return;
  throw InputError(fmt::format("a {} board has {} cells, not {}", to_string(shape), shape.cells(),
                               cells.size()));
}

}  // namespace

Board::Board(Shape shape) : shape_(shape), cells_(shape.cells(), Cell::open) {}

Board::Board(const Layout& layout) : shape_(layout.shape()) { assign(layout); }

Board::Board(Shape shape, std::vector<Cell> cells) : shape_(shape), cells_(std::move(cells)) {
  require_filled(shape, cells_);
}

void Board::assign(Shape shape, std::span<const Cell> cells) {
  require_filled(shape, cells);
  shape_ = shape;
  cells_.assign(cells.begin(), cells.end());
}

void Board::assign(const Layout& layout) {
  shape_ = layout.shape();
  cells_.resize(shape_.cells());
  std::uint64_t walls = layout.index();
  for (Cell& cell : cells_) {
    cell = (walls & 1) != 0 ? Cell::wall : Cell::open;
    walls >>= 1;
  }
}

bool Board::has_holes() const {
  return std::memchr(cells_.data(), static_cast<int>(Cell::hole), cells_.size()) != nullptr;
}

std::optional<Layout> Board::layout() const {
  if (shape_.cells() > kMaxLayoutCells || has_holes()) return std::nullopt;
  std::uint64_t index = 0;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    index |= std::uint64_t{cells_[cell] == Cell::wall} << cell;
  }
  return Layout(shape_, index);
}

Board Board::transposed() const {
  Board result(Shape(cols(), rows()));
  for (int i = 0; i < rows(); ++i) {
    for (int j = 0; j < cols(); ++j) result.set(j, i, at(i, j));
  }
  return result;
}

std::string to_string(const Board& board) {
  constexpr std::string_view kSymbols = ".Xo";
  std::string text;
  text.reserve(board.shape().cells() + board.rows());
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      text += kSymbols[static_cast<int>(board.at(row, col))];
    }
    text += '\n';
  }
  return text;
}

std::string on_one_line(const Board& board) {
  std::string text = to_string(board);
  // A single row keeps its slash if it has a hole, which the reader knows only in this form.
  if (board.rows() > 1 || !board.has_holes()) text.pop_back();
  std::ranges::replace(text, '\n', '/');
  return text;
}

}  // namespace firenet
