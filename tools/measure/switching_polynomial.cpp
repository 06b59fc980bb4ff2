// Lists every placement as a set of open cells, and joins those that differ by one switch. A switch
// keeps the segments of its two blockhouses, so it always leads to a legal placement.
#include <algorithm>
#include <bit>
#include <cassert>

#include <firenet/certificate.hpp>

#include "measure/algorithms.hpp"
#include "measure/union_find.hpp"

namespace firenet {
namespace {

using CellSet = std::uint32_t;  // A bit for each open cell, in reading order.

class OpenCells {
 public:
  explicit OpenCells(const Board& board) : board_(board) {
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
      if (board.cells()[cell] == Cell::open)
        cells_.push_back({cell / board.cols(), cell % board.cols()});
    }
    assert(cells_.size() < 32);
  }

  // In rising order.
  std::vector<CellSet> placements() const {
    std::vector<CellSet> all = {0};
    for (const Position cell : cells_) {
      const CellSet seen = seen_from(cell, -1, 0) | seen_from(cell, 0, -1);
      const CellSet own = set_of(cell);
      for (std::size_t i = 0, without = all.size(); i < without; ++i) {
        if ((all[i] & seen) == 0) all.push_back(all[i] | own);
      }
    }
    return all;
  }

  // For each rectangle of open cells, its two pairs of opposite corners.
  std::vector<std::pair<CellSet, CellSet>> switches() const {
    std::vector<std::pair<CellSet, CellSet>> all;
    for (const Position from : cells_) {
      for (const Position to : cells_) {
        if (from.row >= to.row || from.col >= to.col || !is_open_between(from, to)) continue;
        all.emplace_back(set_of(from) | set_of(to),
                         set_of({from.row, to.col}) | set_of({to.row, from.col}));
      }
    }
    return all;
  }

 private:
  CellSet set_of(Position cell) const {
    return CellSet{1} << (std::ranges::find(cells_, cell) - cells_.begin());
  }

  // The open cells in one direction, up or to the left, as far as a wall.
  CellSet seen_from(Position at, int row_step, int col_step) const {
    CellSet seen = 0;
    for (;;) {
      at = {at.row + row_step, at.col + col_step};
      if (at.row < 0 || at.col < 0 || board_.at(at.row, at.col) == Cell::wall) return seen;
      if (board_.at(at.row, at.col) == Cell::open) seen |= set_of(at);
    }
  }

  bool is_open_between(Position from, Position to) const {
    for (int row = from.row; row <= to.row; ++row) {
      for (int col = from.col; col <= to.col; ++col) {
        if (board_.at(row, col) != Cell::open) return false;
      }
    }
    return true;
  }

  const Board& board_;
  std::vector<Position> cells_;
};

}  // namespace

Value switching_polynomial(const Board& board) {
  const OpenCells cells(board);
  const std::vector<CellSet> placements = cells.placements();
  UnionFind classes;
  std::vector<unsigned> counts;
  for (const CellSet placement : placements) {
    classes.add();
    counts.resize(std::max<std::size_t>(counts.size(), std::popcount(placement) + 1));
    ++counts[std::popcount(placement)];
  }
  for (const auto& [corners, others] : cells.switches()) {
    for (int i = 0; i < std::ssize(placements); ++i) {
      if ((placements[i] & corners) != corners) continue;
      const auto switched = std::ranges::lower_bound(placements, placements[i] ^ corners ^ others);
      if (classes.join(i, static_cast<int>(switched - placements.begin())))
        --counts[std::popcount(placements[i])];
    }
  }
  return Value({counts.begin(), counts.end()});
}

}  // namespace firenet
