#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/system/message.hpp"

namespace firenet {

// Whether a word stands for a board, right or wrong, and not for an index or a title. Most of
// its symbols are then cells.
bool is_board_word(std::string_view word);

// Calls `visit` with the numbers and boards of each line of a file, as text. Blanks, commas or
// semicolons set them apart, except in quotes: "1,234" is 1234. A title is skipped, unless it could
// be a board of that many cells. An empty cell is an InputError, and one from `visit` gains the
// line's place. `flush` is called whenever the reader may have to wait.
void for_each_line_of_indices(const std::string& path, int cells, const Remarks& remarks,
                              const std::function<void()>& flush,
                              const std::function<void(const std::vector<std::string>&)>& visit);

}  // namespace firenet
