// Boards in the order of their indices. A batch finds its first board by counting, and steps to the
// others.
#include <algorithm>
#include <bit>

#include "boards/census/census.hpp"
#include "boards/space/sources.hpp"

namespace firenet {
namespace {

// The ways to fill some cells with that many walls, or kSpaceLimit if they are more.
std::uint64_t count_fillings(int cells, Interval<int> walls, bool with_holes) {
  constexpr int kLimitBits = std::countr_zero(kSpaceLimit);
  std::uint64_t count = 0;
  for (int k = std::max(walls.low, 0); k <= std::min(walls.high, cells); ++k) {
    // The term is at least 2 to this power, and may be too large to compute.
    if ((with_holes ? cells - k : std::min(k, cells - k)) >= kLimitBits) return kSpaceLimit;
    const mpz_class sum = count_boards_by_walls(cells, k, with_holes) + count;
    if (sum >= kSpaceLimit) return kSpaceLimit;
    count = sum.get_ui();
  }
  return count;
}

class Enumeration {
 public:
  Enumeration(Shape shape, Interval<int> walls, bool with_holes)
      : shape_(shape), walls_(walls), with_holes_(with_holes) {}

  void operator()(Range ranks, Batch& batch) const {
    if (batch.workload().is_run()) return;
    std::vector<Cell> cells = cells_at(ranks.begin);
    auto walls = static_cast<int>(std::ranges::count(cells, Cell::wall));
    batch.set(0, cells);
    if (batch.workload().are_layouts()) {
      std::uint64_t index = batch.layout_index(0).value();
      for (std::size_t i = 1; i < ranks.size(); ++i)
        batch.set(i, CellBits{index = after(index), 0});
      return;
    }
    for (std::size_t i = 1; i < ranks.size(); ++i) {
      advance(cells, walls);
      batch.set(i, cells);
    }
  }

 private:
  std::uint64_t fillings(int cells, int walls_above) const {
    return count_fillings(cells, {walls_.low - walls_above, walls_.high - walls_above},
                          with_holes_);
  }

  // Finds the cells that are not open, highest first. The boards that are open from cell c up come
  // before all others, and there are fillings(c) of them. So the highest such cell is the largest c
  // with fillings(c) <= rank, and what is left of the rank then gives the cells below it.
  std::vector<Cell> cells_at(std::uint64_t rank) const {
    std::vector<Cell> cells(shape_.cells(), Cell::open);
    for (int end = shape_.cells(), walls = 0; fillings(0, walls) <= rank;) {
      int cell = fillings(end - 1, walls) <= rank ? end - 1 : 0;
      while (cell + 1 < end) {
        const int middle = (cell + end) / 2;
        if (fillings(middle, walls) <= rank) {
          cell = middle;
        } else {
          end = middle;
        }
      }
      rank -= fillings(cell, walls);
      const std::uint64_t with_wall = fillings(cell, walls + 1);
      cells[cell] = rank < with_wall ? Cell::wall : Cell::hole;
      if (rank < with_wall) {
        ++walls;
      } else {
        rank -= with_wall;
      }
      end = cell;
    }
    return cells;
  }

  // Steps to the next board, as an odometer does: raises the lowest digit that can rise without
  // leaving the interval of walls, and resets the digits below it to the fewest walls allowed.
  void advance(std::vector<Cell>& cells, int& walls) const {
    for (int cell = 0;; ++cell) {
      const Cell old = std::exchange(cells[cell], Cell::open);
      if (old == Cell::wall) --walls;
      const bool takes_wall =
          old == Cell::open && walls < walls_.high && walls + 1 + cell >= walls_.low;
      const bool takes_hole = old != Cell::hole && with_holes_ && walls + cell >= walls_.low;
      if (!takes_wall && !takes_hole) continue;
      cells[cell] = takes_wall ? Cell::wall : Cell::hole;
      if (takes_wall) ++walls;
      for (int low = 0; walls < walls_.low; ++walls) cells[low++] = Cell::wall;
      return;
    }
  }

  // The same step on the bits of a layout.
  std::uint64_t after(std::uint64_t index) const {
    for (++index; std::popcount(index) > walls_.high;) index += index & -index;
    while (std::popcount(index) < walls_.low) index |= index + 1;
    return index;
  }

  Shape shape_;
  Interval<int> walls_;
  bool with_holes_;
};

}  // namespace

Part enumerated(Shape shape, Interval<int> walls, bool with_holes) {
  return {.shape = shape,
          .ranks = count_fillings(shape.cells(), walls, with_holes),
          .has_holes = with_holes,
          .is_run = walls.low == 0 && walls.high == shape.cells(),
          .most_open = shape.cells() - walls.low,
          .make = Enumeration(shape, walls, with_holes)};
}

}  // namespace firenet
