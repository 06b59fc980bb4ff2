// A census counts the boards of a shape by their answers or guards, without visiting them. It
// follows the states of the automaton row by row (state_graph.hpp) and counts the paths to each
// (count.hpp). answer_index.hpp goes the other way, from a count to the boards behind it.
// docs/census.md has the method.
#pragma once

#include <string>
#include <vector>

#include <gmpxx.h>

#include <firenet/shape.hpp>

#include "base/system/progress.hpp"
#include "base/text/options.hpp"
#include "base/text/rows.hpp"
#include "boards/census/state_graph.hpp"

namespace firenet {

// Every shape that fits in `largest`, by rows and then by columns. Throws LimitError past a
// million.
std::vector<Shape> shapes_up_to(Shape largest);

// What can be said of all the boards of a shape without solving any.

// The ways to fill some cells, where each that is no wall is open or, with holes, a hole.
mpz_class count_boards(int cells, bool with_holes = false);
// Those of them with that many walls.
mpz_class count_boards_by_walls(int cells, int walls, bool with_holes = false);

// No two blockhouses are neighbours, so the chequered board has the largest answer.
inline int largest_answer(Shape shape) { return (shape.cells() + 1) / 2; }

struct Census {
  Shape shape;
  bool by_walls;
  // counts[w][k] layouts have w walls and the answer k. Unless by_walls, counts[0] has them all.
  std::vector<std::vector<mpz_class>> counts;
  Obstacles obstacles = Obstacles::walls;
  CensusRule rule = CensusRule::answer;  // For guards, read those for each answer here.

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
  Obstacles obstacles = Obstacles::walls;
  CensusRule rule = CensusRule::answer;
};

// The census of each shape, in their order, and each checked. Shapes with the same narrow side
// share one pass. Throws LimitError at once for a shape past the limits or the memory.
std::vector<Census> take_census(const std::vector<Shape>& shapes, const CensusOptions& options,
                                const Context& context = {});

bool is_within_census_limits(Shape shape, const CensusOptions& options);

// Throws CheckError unless the counts add up to all boards, or to all with each number of walls.
void check_census(const Census& census);

// What follows from a census, in exact fractions.

struct Distribution {
  std::vector<mpq_class> probabilities;  // Of each answer.
  mpq_class mean;
  mpq_class variance;
};

// Where every layout is equally likely.
Distribution distribution_of(const Census& census);
// Where each cell is a wall with probability `density`. The census is by walls.
Distribution distribution_at(const Census& census, const mpq_class& density);

// For each answer, the fewest walls of a layout that has it. The census is by walls.
std::vector<int> fewest_walls(const Census& census);

// The number as it was typed: 3/10 for 0.3, which no double is.
mpq_class exact_decimal(double number);
// The nearest double, where GMP's own conversion cuts.
double to_double(const mpq_class& fraction);

// The command.

Options census_options();

struct CensusRequest {
  std::vector<Shape> shapes;
  CensusOptions options;
  bool show_walls;
  std::vector<double> densities;  // They need censuses by walls.
};
// Throws InputError for options that do not combine.
CensusRequest census_request(Shape size, const Arguments& arguments);

struct CensusReport : CensusRequest {
  std::vector<Census> spaces;
};

inline CensusReport run_census(const CensusRequest& request, const Context& context) {
  return {request, take_census(request.shapes, request.options, context)};
}

std::string to_text(const CensusReport& report);
Rows rows_of(const CensusReport& report);
std::string to_svg(const CensusReport& report);
std::string to_json(const CensusReport& report);

}  // namespace firenet
