#pragma once

#include <bit>
#include <cstdint>

#include <firenet/shape.hpp>

namespace firenet {

inline constexpr int kMaxLayoutCells = 64;

/// The index of the layout that is all walls: 2^cells - 1.
/// Throws LimitError if the shape has more than kMaxLayoutCells cells.
std::uint64_t last_index(Shape shape);

/// A board of at most 64 cells without holes. Bit `row * cols + col` of its index marks a wall.
class Layout {
 public:
  /// Throws LimitError if the shape is too large, and InputError if the index is outside its space.
  Layout(Shape shape, std::uint64_t index);

  Shape shape() const { return shape_; }
  std::uint64_t index() const { return index_; }
  int walls() const { return std::popcount(index_); }

  bool operator==(const Layout&) const = default;

 private:
  Shape shape_;
  std::uint64_t index_;
};

/// The order of counterexamples: fewest cells, then fewest walls, then lowest index.
bool is_smaller(const Layout& left, const Layout& right);

}  // namespace firenet
