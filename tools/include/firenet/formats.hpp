// Boards from text.
#pragma once

#include <string_view>

#include <firenet/board.hpp>

namespace firenet {

/// Reads one board: "X../.o./...", or its rows on lines of their own, as `firenet solve` takes
/// them. `o` is a hole. Throws InputError, with the line and the column, for any other text.
Board read_board(std::string_view text);

}  // namespace firenet
