// What can be said of all the boards of a shape without solving any.
#pragma once

#include <gmpxx.h>

#include <firenet/shape.hpp>

namespace firenet {

// The ways to fill some cells, where each that is no wall is open or, with holes, a hole.
mpz_class count_boards(int cells, bool with_holes = false);
// Those of them with that many walls.
mpz_class count_boards_by_walls(int cells, int walls, bool with_holes = false);

// No two blockhouses are neighbours, so the chequered board has the largest answer.
inline int largest_answer(Shape shape) { return (shape.cells() + 1) / 2; }

}  // namespace firenet
