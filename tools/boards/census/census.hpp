// Counts the layouts with each answer, without visiting them. docs/census.md has the method.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gmpxx.h>

#include <firenet/shape.hpp>

#include "automaton/ways.hpp"
#include "base/system/progress.hpp"
#include "boards/census/board_count.hpp"

namespace firenet {

struct Census {
  Shape shape;
  bool by_walls;
  // counts[w][k] layouts have w walls and the answer k. Unless by_walls, counts[0] has them all.
  std::vector<std::vector<mpz_class>> counts;
  Obstacles obstacles = Obstacles::walls;

  // The kinds of cell, and the number of all boards.
  int base() const { return obstacles == Obstacles::walls_and_holes ? 3 : 2; }
  mpz_class boards() const { return count_boards(shape.cells(), base() == 3); }
  // "layouts", "boards with holes" or "boards with holes and no walls".
  std::string noun() const;
  // answers()[k] layouts have the answer k.
  std::vector<mpz_class> answers() const;
};

struct CensusOptions {
  bool by_walls = false;
  int threads = 0;
  Obstacles obstacles = Obstacles::walls;
};

// As a user asks for them. Throws InputError for options that do not combine.
struct CensusRequest {
  bool by_walls;
  bool has_density;
  bool with_holes;
  std::optional<std::string> walls;
};
CensusOptions options_of(const CensusRequest& request, int threads);

// The census of each shape, in their order, and each checked. Shapes with the same narrow side
// share one pass. Throws LimitError at once for a shape past the limits or the memory.
std::vector<Census> take_census(const std::vector<Shape>& shapes, const CensusOptions& options,
                                Progress& progress = no_progress);

bool is_within_census_limits(Shape shape, bool by_walls);

// Throws CheckError unless the counts add up to all boards, or to all with each number of walls.
void check_census(const Census& census);

}  // namespace firenet
