#pragma once

#include <functional>
#include <string>

#include "read/board_reader.hpp"

namespace firenet {

// Calls `visit` with each board of a file, or of standard input for "-". A LimitError from `visit`
// gains the board's place. `before_read` is called whenever the reader may have to wait.
void for_each_board(
    const std::string& path, const Symbols& symbols, const Remarks& remarks,
    const std::function<void(Board)>& visit, const std::function<void()>& before_read = [] {});

}  // namespace firenet
