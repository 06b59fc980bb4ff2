#pragma once

#include <vector>

#include <tbb/cache_aligned_allocator.h>

#include "space/source.hpp"
#include "sweep/result.hpp"

namespace firenet {

// One thread of a sweep: its buffers, and its share of the result.
class Worker {
 public:
  Worker(const Source& source, const std::vector<const Solver*>& solvers);

  // Gives the boards of some ranks to every solver, and compares the answers.
  void check(Range ranks);
  // What the checks since the last call found.
  ShapeResult take_result();

 private:
  template <class Answer>
  using Answers = std::vector<Answer, tbb::cache_aligned_allocator<Answer>>;

  template <class Answer>
  void compare(std::vector<Answers<Answer>>& answers);
  template <class Answer>
  void settle_disputes(std::vector<Answers<Answer>>& answers);

  const Source& source_;
  const std::vector<const Solver*>& solvers_;
  ShapeResult result_;
  Batch batch_;
  // For each solver, of layouts and of boards.
  std::vector<Answers<std::uint8_t>> bytes_;
  std::vector<Answers<int>> ints_;
  std::vector<std::uint64_t> histogram_;  // Of layouts, not yet in the result.
};

}  // namespace firenet
