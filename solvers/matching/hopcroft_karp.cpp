#include "matching/hopcroft_karp.hpp"

#include <algorithm>
#include <numeric>

namespace firenet {

HopcroftKarp::HopcroftKarp(const Board& board, std::pmr::memory_resource* memory)
    : first_edge_(memory),
      col_of_edge_(memory),
      mate_of_col_(memory),
      unmatched_rows_(memory),
      layer_(memory),
      next_edge_(memory),
      work_(memory) {
  build_graph(board);
  layer_.resize(row_segments());
  work_.reserve(row_segments());
  unmatched_rows_.resize(row_segments());
  std::iota(unmatched_rows_.begin(), unmatched_rows_.end(), 0);
  while (assign_layers()) {
    next_edge_ = first_edge_;
    std::erase_if(unmatched_rows_, [&](int row) { return augment_from(row); });
  }
  size_ = row_segments() - static_cast<int>(unmatched_rows_.size());
}

void HopcroftKarp::build_graph(const Board& board) {
  const auto edges = std::ranges::count(board.cells(), Cell::open);
  col_of_edge_.reserve(edges);
  first_edge_.reserve(edges + 1);
  std::pmr::vector<int> current(board.cols(), kNone, first_edge_.get_allocator());
  int col_segments = 0;
  for (int row = 0; row < board.rows(); ++row) {
    bool in_segment = false;
    for (int col = 0; col < board.cols(); ++col) {
      if (board.at(row, col) == Cell::wall) {
        in_segment = false;
        current[col] = kNone;
      } else if (board.at(row, col) == Cell::open) {
        if (!in_segment) first_edge_.push_back(static_cast<int>(col_of_edge_.size()));
        in_segment = true;
        if (current[col] == kNone) current[col] = col_segments++;
        col_of_edge_.push_back(current[col]);
      }
    }
  }
  first_edge_.push_back(static_cast<int>(edges));
  mate_of_col_.assign(col_segments, kNone);
}

// Breadth-first search from the unmatched rows. True if it meets an unmatched column. It does not
// stop at the first: a phase then also takes longer paths, and far fewer phases are needed.
bool HopcroftKarp::assign_layers() {
  std::ranges::fill(layer_, kNone);
  work_ = unmatched_rows_;
  for (const int row : work_) layer_[row] = 0;
  bool found = false;
  for (std::size_t head = 0; head < work_.size(); ++head) {
    const int row = work_[head];
    for (int edge = first_edge_[row]; edge < first_edge_[row + 1]; ++edge) {
      const int mate = mate_of_col_[col_of_edge_[edge]];
      if (mate == kNone) {
        found = true;
      } else if (layer_[mate] == kNone) {
        layer_[mate] = layer_[row] + 1;
        work_.push_back(mate);
      }
    }
  }
  return found;
}

// Depth-first search down the layers, on a stack of its own, since paths grow with the board.
bool HopcroftKarp::augment_from(int root) {
  work_.assign(1, root);
  while (!work_.empty()) {
    const int row = work_.back();
    if (next_edge_[row] == first_edge_[row + 1]) {
      work_.pop_back();
      continue;
    }
    const int mate = mate_of_col_[col_of_edge_[next_edge_[row]++]];
    if (mate == kNone) {
      // Each row of the path takes the column that it tried last.
      for (const int on_path : work_) mate_of_col_[col_of_edge_[next_edge_[on_path] - 1]] = on_path;
      return true;
    }
    if (layer_[mate] == layer_[row] + 1) work_.push_back(mate);
  }
  return false;
}

}  // namespace firenet
