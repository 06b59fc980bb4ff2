#pragma once

#include "push_relabel/bit_board.hpp"

namespace firenet {

int most_blockhouses(const Board& board, std::pmr::memory_resource* memory);
// The cells of such a placement, which takes a little longer.
Bits best_placement(const Board& board, std::pmr::memory_resource* memory);

}  // namespace firenet
