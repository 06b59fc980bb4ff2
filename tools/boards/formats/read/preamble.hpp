#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/system/progress.hpp"
#include "boards/formats/read/line_reader.hpp"
#include "boards/formats/read/symbols.hpp"

namespace firenet {

// What the blanks in a row say. They are padding, unless they stand where cells should.

struct Gaps {
  bool has_commas = false;    // Or semicolons, between its cells.
  bool has_touching = false;  // Two cells with nothing between them.
  bool has_apart = false;     // Two cells with blanks between them.
  int empty_field =
      0;  // The first column, from 1, that two commas or tabs between cells leave empty.
  int fields_before = 0;    // The commas and tabs before its first cell.
  bool has_fields = false;  // A comma or a tab between all its cells.
};

Gaps gaps_in(const Line& line);

// A line of one or two whole numbers: a size, a count of boards or the closing 0.
struct SizeLine {
  std::int64_t rows;
  std::int64_t cols;  // The same as rows, for a single number.
  bool is_one_number;

  bool is_closing() const { return rows == 0 && cols == 0; }
  bool is_positive() const { return rows > 0 && cols > 0; }
};

// Nothing if the line holds anything else. Huge numbers are clamped, and stay huge.
std::optional<SizeLine> parse_size_line(const Line& line);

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
