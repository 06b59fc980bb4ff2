#pragma once

#include <cstdint>
#include <span>

#include "automaton/row_table.hpp"

namespace firenet {

// Gathers the bits of a column with one multiplication. With no more rows than columns, no two of
// its partial products meet.
class ColumnReader {
 public:
  explicit ColumnReader(Shape shape)
      : shift_((shape.rows() - 1) * (shape.cols() - 1)), low_bits_((1 << shape.rows()) - 1) {
    for (int row = 0; row < shape.rows(); ++row) {
      first_col_ |= std::uint64_t{1} << (row * shape.cols());
      multiplier_ |= std::uint64_t{1} << (row * (shape.cols() - 1));
    }
  }

  std::uint64_t of(std::uint64_t mask, int col) const {
    return ((((mask >> col) & first_col_) * multiplier_) >> shift_) & low_bits_;
  }

 private:
  int shift_;
  std::uint64_t low_bits_;
  std::uint64_t first_col_ = 0;
  std::uint64_t multiplier_ = 0;
};

// Answers the start of a run whose boards are read by columns, and returns how much that is. The
// transitions are those for shape.rows().
std::size_t answer_start_by_cols(std::span<const Transition> transitions, const RunStart& run,
                                 std::span<std::uint8_t> answers);

}  // namespace firenet
