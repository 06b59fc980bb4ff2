#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <firenet/layout.hpp>
#include <firenet/shape.hpp>

namespace firenet {

enum class Cell : std::uint8_t {
  open,  ///< Takes a blockhouse. Drawn as `.`
  wall,  ///< Stops bullets. Drawn as `X`
  hole,  ///< Takes no blockhouse, and lets bullets pass. Drawn as `o`
};

/// A grid of cells. Rows and columns count from 0.
class Board {
 public:
  /// A board of open cells.
  explicit Board(Shape shape);
  explicit Board(const Layout& layout);
  /// Takes the cells in reading order. Throws InputError unless they fill the shape.
  Board(Shape shape, std::vector<Cell> cells);

  /// Becomes `layout`, in the memory that it already has.
  void assign(const Layout& layout);
  /// The same for any cells. Throws InputError unless they fill the shape.
  void assign(Shape shape, std::span<const Cell> cells);

  Shape shape() const { return shape_; }
  int rows() const { return shape_.rows(); }
  int cols() const { return shape_.cols(); }

  /// The position must be on the board.
  Cell at(int row, int col) const { return cells_[row * cols() + col]; }
  void set(int row, int col, Cell cell) { cells_[row * cols() + col] = cell; }
  /// All cells, in reading order.
  std::span<const Cell> cells() const { return cells_; }

  bool has_holes() const;
  /// Nothing if the board has holes or more than 64 cells.
  std::optional<Layout> layout() const;
  Board transposed() const;

  bool operator==(const Board&) const = default;

 private:
  Shape shape_;
  std::vector<Cell> cells_;
};

/// One line a row, each with its line end.
std::string to_string(const Board& board);
/// "X../.o./...", which read_board() and the commands take as it is.
std::string on_one_line(const Board& board);

/// Writes it on one line, which GoogleTest then shows too. As a template, this yields to an
/// operator of your own.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const Board& board) {
  return out << on_one_line(board);
}

}  // namespace firenet
