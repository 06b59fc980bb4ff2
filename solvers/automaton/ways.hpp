#pragma once

#include "automaton/column_sets.hpp"

namespace firenet {

// What the cells that are not open can be.
enum class Obstacles { walls, walls_and_holes, holes };

// The ways to fill a row, a segment at a time.
struct RowWays {
  int width;
  Obstacles obstacles;

  // Calls visit(wall, holes, segment) for each way in which a row can go on from `col`: a segment,
  // perhaps of no cells, and then a wall, or the end of the row if `wall` is the width. `read` has
  // given the segment each of its open cells. A hole does not touch it.
  template <class Reading, class Read, class Visit>
  void for_each(int col, Reading segment, const Read& read, const Visit& visit,
                unsigned holes = 0) const {
    for (; col < width; read(segment, col++)) {
      if (obstacles != Obstacles::holes) visit(col, holes, segment);
      if (obstacles != Obstacles::walls) for_each(col + 1, segment, read, visit, holes | 1U << col);
    }
    visit(width, holes, segment);
  }

  // The same for the automaton. Calls visit(wall, holes, gain, sets after the segment and its
  // wall).
  template <class ColumnSets, class Visit>
  void for_each_step(int col, const ColumnSets& sets, const Visit& visit) const {
    for_each(
        col, SegmentStep(sets), [](auto& segment, int open) { segment.read_open_cell(open); },
        [&](int wall, unsigned holes, const auto& segment) {
          visit(wall, holes, segment.gain(),
                wall < width ? segment.after().with_wall(wall) : segment.after());
        });
  }
};

}  // namespace firenet
