// The ways to make the part of a space. Only this layer uses them.
#pragma once

#include <firenet/space.hpp>

#include "space/part.hpp"
#include "system/progress.hpp"

namespace firenet {

// Every board with a number of walls in the interval, by index.
Part enumerated(Shape shape, Interval<int> walls, bool with_holes);
Part sampled(Shape shape, const Selection& selection);
// The boards with the selection's answer. Nothing if only solving each candidate can find them, or
// should: `can_be_filtered` says that the candidates are few enough for that.
std::optional<Part> by_answer(Shape shape, const Selection& selection, bool can_be_filtered,
                              Progress& progress);
// Solves each candidate.
Sieve keep_answer(const Selection& selection, Shape shape);
// The boards of one shape that a checked selection keeps, before any limit.
Part part_of(Shape shape, Selection selection, Progress& progress);

// The walls that a selection allows on a shape. Low is above high if it allows none.
inline Interval<int> walls_of(const Selection& selection, Shape shape) {
  const Interval<int> walls = selection.walls.value_or(Interval<int>{0, shape.cells()});
  return {walls.low, std::min(walls.high, shape.cells())};
}

}  // namespace firenet
