// The insides of a Space, and the ways to make its parts. Only this folder includes it; the others
// use operations.hpp.
#pragma once

#include <firenet/space.hpp>

#include "base/system/progress.hpp"
#include "boards/space/operations.hpp"
#include "boards/space/part.hpp"

namespace firenet {

struct Space::Contents {
  struct Place {
    std::uint32_t part;
    std::uint32_t rank;
  };

  Scope scope = {};
  std::vector<Part> parts = {};
  std::vector<std::uint64_t> firsts = {0};  // The first rank of each part, and then the size.
  // Listed boards are grouped by shape, and this is where each went. Otherwise the ranks of the
  // space run through the parts in turn.
  std::vector<Place> order = {};
  std::string summary = {};  // In place of its description, if no one scope gives its boards.

  void add(Part part) {
    firsts.push_back(firsts.back() + part.ranks);
    scope.shapes.push_back(part.shape);
    scope.ranks.push_back(part.ranks);
    parts.push_back(std::move(part));
  }
};

// Every board with a number of walls in the interval, by index.
Part enumerated(Shape shape, Interval<int> walls, bool with_holes);
Part sampled(Shape shape, const Selection& selection);
// The boards with the selection's answer. Nothing if only solving each candidate can find them, or
// should: `can_be_filtered` says that the candidates are few enough for that.
std::optional<Part> by_answer(Shape shape, const Selection& selection, bool can_be_filtered,
                              Progress& progress);
// The polyominoes, or polyplets, with that many open cells: a part for each rectangle.
std::vector<Part> connected(int open, bool corners_join, Progress& progress);

Part permutations(int side, const std::optional<Sample>& sample);

struct TakenSize {
  Shape shape;
  bool has_quarter_turns;  // Those of its boards were asked for too.
};

// The sizes that a checked selection takes. Under `unique`, 2x3 stands for 3x2 too, if both are
// asked for.
std::vector<TakenSize> taken_sizes(const std::vector<Shape>& shapes, const Selection& selection);

// The walls that a selection allows on a shape. Low is above high if it allows none.
inline Interval<int> walls_of(const Selection& selection, Shape shape) {
  const Interval<int> walls = selection.walls.value_or(Interval<int>{0, shape.cells()});
  return {walls.low, std::min(walls.high, shape.cells())};
}

}  // namespace firenet
