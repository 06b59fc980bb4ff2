#pragma once

#include <functional>
#include <vector>

#include <tbb/cache_aligned_allocator.h>

#include "boards/space/part.hpp"
#include "commands/sweep/job.hpp"
#include "engine/plugin/chosen_solver.hpp"

namespace firenet {

// Gives boards of one shape to every solver, and compares the answers. Each thread has its own.
class Comparer {
 public:
  // A solver's other functions get all the part's layouts, or about `spot_checks` of them. `boards`
  // is how many the whole job checks, if not all of the part.
  Comparer(const Part& part, std::vector<ChosenSolver> solvers, std::uint64_t spot_checks,
           std::uint64_t boards = UINT64_MAX);

  void check(const Batch& batch);
  // What the checks since the last call found.
  ShapeResult take_result();

 private:
  template <class Answer>
  using Answers = std::vector<Answer, tbb::cache_aligned_allocator<Answer>>;

  template <class Answer>
  void solve(const Batch& batch, std::vector<Answers<Answer>>& answers);
  template <class Answer>
  void settle_disputes(const Batch& batch, std::vector<Answers<Answer>>& answers);

  void check_other_functions(std::size_t solver, const Batch& batch);
  void blame(std::size_t solver, const Board& board, int expected,
             const std::function<int()>& actual);

  std::vector<ChosenSolver> solvers_;
  double spot_share_;
  std::vector<std::vector<std::size_t>> wrong_;  // For each solver, its places in the last batch.
  ShapeResult result_;
  // For each solver: of layouts and masks, and of boards.
  std::vector<Answers<std::uint8_t>> bytes_;
  std::vector<Answers<int>> ints_;
  std::vector<std::uint64_t> histogram_;  // Of the bytes, not yet in the result.
};

}  // namespace firenet
