// Counts the layouts with each answer, without visiting them. docs/census.md has the method.
#pragma once

#include <vector>

#include <gmpxx.h>

#include <firenet/shape.hpp>

#include "system/progress.hpp"

namespace firenet {

struct Census {
  Shape shape;
  bool by_walls;
  // counts[w][k] layouts have w walls and the answer k. Unless by_walls, counts[0] has them all.
  std::vector<std::vector<mpz_class>> counts;

  // answers()[k] layouts have the answer k.
  std::vector<mpz_class> answers() const;
};

struct CensusOptions {
  bool by_walls = false;
  int threads = 0;
};

// The census of each shape, in their order, and each checked. Shapes with the same narrow side
// share one pass. Throws LimitError at once for a shape past the limits or the memory.
std::vector<Census> take_census(const std::vector<Shape>& shapes, const CensusOptions& options,
                                Progress& progress = no_progress);

bool is_within_census_limits(Shape shape, bool by_walls);

// Throws CheckError unless the counts add up to 2^cells, or by walls to the binomials.
void check_census(const Census& census);

}  // namespace firenet
