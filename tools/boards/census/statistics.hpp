// What follows from a census, in exact fractions.
#pragma once

#include <vector>

#include "boards/census/census.hpp"

namespace firenet {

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

}  // namespace firenet
