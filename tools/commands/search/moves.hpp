// The small changes by which a search goes from board to board.
#pragma once

#include <firenet/space.hpp>

#include "boards/space/random.hpp"

namespace firenet {

// Changes a few cells. The board keeps a number of walls that the selection allows, and gets holes
// only if that takes them.
void change_cells(Board& board, const Selection& selection, RandomStream& random);

// Reorders some rows, or some columns, so a permutation grid stays one.
void reorder_lines(Board& board, RandomStream& random);

bool is_permutation_grid(const Board& board);

}  // namespace firenet
