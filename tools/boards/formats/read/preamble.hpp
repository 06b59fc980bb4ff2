#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/system/progress.hpp"
#include "boards/formats/read/line_reader.hpp"
#include "boards/formats/read/symbols.hpp"

namespace firenet {

// What the start of a file says about the rest.
struct Preamble {
  bool has_size_lines = true;
  bool is_digit_grid = false;  // Bare grids whose rows may look like a size or the closing 0.
  std::optional<std::uint64_t> count;
  std::uint64_t count_line = 0;
};

// After an input: whether the rest of the text is a few lines of words, and no board.
bool skip_postscript(LineReader& lines, const Symbols& symbols, const Remarks& remarks);

// Reads the title and the count of boards, if there are any, and stops at the first board.
Preamble read_preamble(LineReader& lines, const Symbols& symbols, const Remarks& remarks);

}  // namespace firenet
