#pragma once

#include <gmpxx.h>

#include "core/batch.hpp"

namespace firenet {

// Keeps a board if none of its images has a lower index, under the turns and reflections that map
// its shape onto itself: 8 for a square, and otherwise 4.
Sieve keep_lowest(Shape shape);

// The other boards that turning or reflecting it gives: up to seven, or three without the quarter
// turns and the reflections in a diagonal.
std::vector<Board> other_images(const Board& board, bool with_quarter_turns);

// How many boards of a shape are the lowest.
mpz_class count_symmetry_classes(Shape shape, bool with_holes);

}  // namespace firenet
