#pragma once

#include <algorithm>
#include <string>

namespace firenet {

inline constexpr int kMaxSide = 10'000;

/// The rows and columns of a board, each from 1 to kMaxSide.
class Shape {
 public:
  /// Throws InputError if a side is out of range.
  Shape(int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int cells() const { return rows_ * cols_; }
  int narrow_side() const { return std::min(rows_, cols_); }
  int long_side() const { return std::max(rows_, cols_); }

  bool operator==(const Shape&) const = default;

 private:
  int rows_;
  int cols_;
};

/// "3x5" for 3 rows and 5 columns.
std::string to_string(Shape shape);

}  // namespace firenet
