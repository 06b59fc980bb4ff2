#pragma once

#include <firenet/board.hpp>

namespace firenet {

// The order of counterexamples: fewest cells, then fewest walls and holes, then lowest index.
bool is_smaller_board(const Board& left, const Board& right);

}  // namespace firenet
