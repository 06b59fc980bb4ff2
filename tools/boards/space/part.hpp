#pragma once

#include <algorithm>
#include <cassert>
#include <functional>

#include "core/batch.hpp"

namespace firenet {

// A space has fewer ranks than this, so every count is exact as a JSON number.
inline constexpr std::uint64_t kSpaceLimit = std::uint64_t{1} << 53;

// The boards of a space that have one shape, each made on demand from its rank in the part.
struct Part {
  // What `unique` leaves out of the space.
  struct Turns {
    // The other turns and reflections of a board that would be in it. Null without `unique`.
    std::function<std::vector<Board>(const Board&)> of = nullptr;
    bool has_quarter_turns = false;  // Some of those may be.
    bool are_assumed_equal = false;  // By a user's own measures.
  };

  Shape shape;
  std::uint64_t ranks;  // kSpaceLimit stands for that many or more.
  bool has_holes = false;
  bool is_run = false;        // Consecutive ranks are consecutive indices.
  bool skips_ranks = false;   // Some ranks have no board, because a filter drops it.
  bool is_exhaustive = true;  // Neither drawn nor listed, so a counterexample is not shrunk.
  bool is_drawn = false;      // It is a sample, whose stream of boards goes on past the last rank.
  int most_open = shape.cells();  // No board has more open cells.
  // Puts the boards of the ranks into a batch, which has a place for each. Only fill() calls it.
  std::function<void(Range, Batch&)> make = nullptr;
  Turns turns = {};

  Workload workload() const { return {shape, has_holes, is_run}; }
  bool has_layouts() const { return workload().are_layouts(); }
  // The ranks whose boards, with a few answers for each, fit the L2 cache. The search of a filtered
  // part steps by this, so for those it can never change.
  std::uint64_t ranks_in_batch() const {
    if (workload().is_run()) return block_within(1 << 16);
    return has_layouts() ? 1 << 13 : std::clamp((1 << 18) / shape.cells(), 1, 2048);
  }
  // The most ranks, up to these, of which a batch should be a multiple and start at one.
  std::uint64_t block_within(std::uint64_t count) const {
    return Radix(has_holes && workload().is_run()).block_within(count);
  }

  // Replaces the contents of the batch. Many threads may call it at once.
  void fill(Range range, Batch& batch) const {
    assert(range.begin < range.end && (range.end <= ranks || is_drawn));
    batch.reset(workload(), range);
    make(range, batch);
  }
};

}  // namespace firenet
