#pragma once

#include <vector>

#include <gmpxx.h>

#include <firenet/board.hpp>

namespace firenet {

// The board's rook polynomial: the number of legal placements of 0, 1, 2... blockhouses, up to its
// answer. Throws LimitError at once if that would take too long or too much memory.
std::vector<mpz_class> count_placements(const Board& board);

}  // namespace firenet
