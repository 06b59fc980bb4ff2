#pragma once

#include <gmpxx.h>

#include "space/batch.hpp"

namespace firenet {

// Whether no image of this board has a lower index, under the turns and reflections that map its
// shape onto itself: 8 for a square, and otherwise 4.
bool is_lowest(const Board& board);

// Drops from batches of that shape the boards that are not the lowest.
Sieve keep_lowest(Shape shape);

// How many boards of a shape are the lowest.
mpz_class count_symmetry_classes(Shape shape, bool with_holes);

}  // namespace firenet
