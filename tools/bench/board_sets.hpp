#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "space/operations.hpp"

namespace firenet::bench {

// The boards of a space on which all solvers are checked and timed. No clock has a say in them:
// they are the whole of a small space, and boards from all over a large one.
class BoardSets {
 public:
  struct Slice {
    const Part* part;
    Batch batch;
  };

  // A space of up to this many boards and 2^27 cells is taken whole.
  static constexpr std::uint64_t kWholeSpace = 1 << 16;
  // So many layouts that neither a cache nor a branch predictor learns them.
  static constexpr std::uint64_t kManyLayouts = 1 << 20;

  // Throws InputError if it finds no board.
  explicit BoardSets(Space space, std::uint64_t most_layouts = kManyLayouts,
                     Progress& progress = no_progress);

  const Space& space() const { return space_; }
  const std::vector<Slice>& slices() const { return slices_; }
  std::uint64_t size() const { return size_; }
  double mean_cells() const { return cells_ / static_cast<double>(size_); }
  bool are_in_runs() const;
  // "all 512 layouts of 3x3", or "65,536 of all 68,719,476,736 layouts of 6x6".
  std::string description() const;

 private:
  void take(std::uint64_t ranks, Progress& progress);
  void add(const Part& part, Range ranks);

  Space space_;
  std::vector<Slice> slices_;
  std::uint64_t ranks_ = 0;
  std::uint64_t size_ = 0;
  double cells_ = 0;
};

}  // namespace firenet::bench
