// A board's index has a digit for each cell, with cell 0 lowest: 0 if open, 1 for a wall, and with
// holes 2 for a hole. A batch finds its first board by counting, and steps to the others.
#include <algorithm>
#include <bit>

#include "census/board_count.hpp"
#include "space/source.hpp"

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

class Enumerated final : public Source {
 public:
  Enumerated(Shape shape, Interval<int> walls, bool with_holes)
      : Source({.shape = shape,
                .ranks = count_fillings(shape.cells(), walls, with_holes),
                .has_holes = with_holes,
                .is_run = walls.low == 0 && walls.high == shape.cells()}),
        walls_(walls) {}

 private:
  std::uint64_t fillings(int cells, int walls_above) const {
    return count_fillings(cells, {walls_.low - walls_above, walls_.high - walls_above},
                          traits().has_holes);
  }

  // Finds the cells that are not open, highest first. The boards that are open from cell c up come
  // before all others, and there are fillings(c) of them. So the highest such cell is the largest c
  // with fillings(c) <= rank, and what is left of the rank then gives the cells below it.
  std::vector<Cell> cells_at(std::uint64_t rank) const {
    std::vector<Cell> cells(shape().cells(), Cell::open);
    for (int end = shape().cells(), walls = 0; fillings(0, walls) <= rank;) {
      int cell = fillings(end - 1, walls) <= rank ? end - 1 : 0;
      while (cell + 1 < end) {
        const int middle = (cell + end) / 2;
        (fillings(middle, walls) <= rank ? cell : end) = middle;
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
      const bool takes_hole = old != Cell::hole && traits().has_holes && walls + cell >= walls_.low;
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

  void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const override {
    indices.resize(ranks.size());
    indices[0] = Board(shape(), cells_at(ranks.begin)).layout().value().index();
    for (std::size_t i = 1; i < indices.size(); ++i) indices[i] = after(indices[i - 1]);
  }

  void list_boards(Range ranks, std::vector<Board>& boards) const override {
    std::vector<Cell> cells = cells_at(ranks.begin);
    auto walls = static_cast<int>(std::ranges::count(cells, Cell::wall));
    boards.resize(ranks.size(), Board(Shape(1, 1)));
    for (Board& board : boards) {
      if (&board != boards.data()) advance(cells, walls);
      board.assign(shape(), cells);
    }
  }

  Interval<int> walls_;
};

}  // namespace

SourcePtr enumerated(Shape shape, Interval<int> walls, bool with_holes) {
  return std::make_shared<Enumerated>(shape, walls, with_holes);
}

}  // namespace firenet
