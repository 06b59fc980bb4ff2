#pragma once

#include <span>

#include "push_relabel/bit_board.hpp"

namespace firenet {

// For each segment of one kind, the segments of the other kind that cross it.
struct Crossings {
  explicit Crossings(std::pmr::memory_resource* memory) : starts(memory), others(memory) {}

  int size() const { return static_cast<int>(starts.size()) - 1; }
  std::span<const int> of(int segment) const {
    return {others.data() + starts[segment], others.data() + starts[segment + 1]};
  }

  std::pmr::vector<int> starts;
  std::pmr::vector<int> others;
};

// The segments that meet in some cells, and a matching of them.
struct SegmentGraph {
  static constexpr int kNone = -1;

  // Nothing is matched yet.
  SegmentGraph(const BitBoard& board, const Bits& cells);

  // Fills `cols`, which many boards never need.
  void list_cols();
  // Adds the cells of the matching to `placed`.
  void add_placement(const Bits& cells, Bits& placed) const;

  Crossings rows;
  Crossings cols;
  std::pmr::vector<int> mate_of_row;
  std::pmr::vector<int> mate_of_col;
};

}  // namespace firenet
