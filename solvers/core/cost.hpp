#pragma once

#include "core/batch.hpp"

namespace firenet {

// About how long an exact built-in solver takes for a random board, as one of many. These are fixed
// formulas, so that the choice of default solvers is the same on every machine.
double rough_nanoseconds(const Solver& solver, const Workload& work);

// Whether `matching` takes that many boards past kMaxMaskCells together, in the lanes of its
// vectors. A few boards would leave most lanes empty.
inline bool suits_lines(Shape shape, std::size_t boards = 64) {
  return shape.narrow_side() <= 64 && shape.cells() <= 1 << 15 && boards >= 4 &&
         boards * shape.narrow_side() >= 64;
}

// Whether `matching` holds a single board in a few vectors.
inline bool suits_one_board(Shape shape) {
  return shape.cols() <= 32 && shape.rows() <= 128 && shape.cells() >= 8;
}

// Answers a batch by the exact solver that suits it, as int or, for small boards, as bytes. The
// fastest solver of layouts first builds a table, which only many boards in all repay.
template <class Answer>
void answer_batch(const Batch& batch, std::span<Answer> answers,
                  std::uint64_t boards_in_all = UINT64_MAX);

}  // namespace firenet
