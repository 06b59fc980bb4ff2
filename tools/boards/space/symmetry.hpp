#pragma once

#include <gmpxx.h>

#include "boards/measure/measure.hpp"
#include "boards/space/part.hpp"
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

// Under `unique`, one board stands for all its turns and reflections in the space. A measure of
// that board is then right only if it is the same for all of them.

// Whether the measure has to be asked about those turns. A built-in one is, only if it can differ.
bool is_asked_for_turns(const Measure& measure, const Part& part);

// The measure for the boards of a part. Where it differs on two turns, it throws an InputError that
// shows them.
Measure checked_on_turns(const Measure& measure, const Part& part);

}  // namespace firenet
