// What the blanks in a row say. They are padding, unless they stand where cells should.
#pragma once

#include "boards/formats/read/line_reader.hpp"

namespace firenet {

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

}  // namespace firenet
