#pragma once

#include <functional>

#include <firenet/board.hpp>

namespace firenet {

// Drops rows and columns of a board that fails, and fills its cells with walls, until no such step
// still fails. To keep a board square, a row and a column go together. The result is the last
// board for which `fails` was true, or the first. It ends early once `is_spent` is true: a fault
// that needs a large board takes a try for each cell, again and again.
Board shrink(Board board, bool keep_square, const std::function<bool()>& is_spent,
             const std::function<bool(const Board&)>& fails);

}  // namespace firenet
