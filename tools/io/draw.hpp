// Boards as text. A blockhouse is drawn as `@`.
#pragma once

#include <string>
#include <vector>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

namespace firenet {

std::vector<std::string> rows_of(const Board& board);

// "X../.../..."
std::string on_one_line(const Board& board);

// One line a row. With colour, blockhouses and walls stand out on a terminal.
std::string draw_placement(const Board& board, const Certificate& certificate, bool colour);

// The board, and beside it a certified best placement, each line indented.
std::string draw_beside_best(const Board& board);

// The board in the puzzle's own format: "n" or "rows cols", and then its rows.
std::string to_input(const Board& board);

}  // namespace firenet
