#pragma once

#include <memory_resource>
#include <vector>

#include <firenet/board.hpp>

namespace firenet {

// A maximum matching between the row segments and the column segments of a board, with one edge for
// each open cell. Only segments with an open cell count; each kind is numbered in the reading order
// of its first open cell, and edges in reading order.
class HopcroftKarp {
 public:
  HopcroftKarp(const Board& board, std::pmr::memory_resource* memory);

  int size() const { return size_; }

 private:
  static constexpr int kNone = -1;

  int row_segments() const { return static_cast<int>(first_edge_.size()) - 1; }
  void build_graph(const Board& board);
  bool assign_layers();
  bool augment_from(int root);

  std::pmr::vector<int> first_edge_;
  std::pmr::vector<int> col_of_edge_;
  std::pmr::vector<int> mate_of_col_;
  std::pmr::vector<int> unmatched_rows_;
  std::pmr::vector<int> layer_;
  std::pmr::vector<int> next_edge_;  // Where the search of this phase goes on, for each row.
  std::pmr::vector<int> work_;       // The queue or the path of the running search.
  int size_ = 0;
};

}  // namespace firenet
