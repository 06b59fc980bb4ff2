#pragma once

#include <vector>

#include <tbb/cache_aligned_allocator.h>

#include "core/batch.hpp"
#include "sweep/result.hpp"

namespace firenet {

// Gives boards of one shape to every solver, and compares the answers. Each thread has its own.
class Comparer {
 public:
  Comparer(Shape shape, std::vector<const Solver*> solvers);

  void check(const Batch& batch);
  // What the checks since the last call found.
  ShapeResult take_result();

 private:
  template <class Answer>
  using Answers = std::vector<Answer, tbb::cache_aligned_allocator<Answer>>;

  template <class Answer>
  void compare(const Batch& batch, std::vector<Answers<Answer>>& answers);
  template <class Answer>
  void settle_disputes(const Batch& batch, std::vector<Answers<Answer>>& answers);

  std::vector<const Solver*> solvers_;
  ShapeResult result_;
  // For each solver: of layouts and masks, and of boards.
  std::vector<Answers<std::uint8_t>> bytes_;
  std::vector<Answers<int>> ints_;
  std::vector<std::uint64_t> histogram_;  // Of the bytes, not yet in the result.
};

}  // namespace firenet
