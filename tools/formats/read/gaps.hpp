// What the blanks in a row say. They are padding, unless they stand where cells should.
#pragma once

#include "formats/read/line_reader.hpp"

namespace firenet {

struct Gaps {
  bool has_commas = false;       // Or semicolons, between its cells.
  bool has_touching = false;     // Two cells with nothing between them.
  bool has_apart = false;        // Two cells with blanks between them.
  bool has_empty_field = false;  // Two commas or tabs between two cells.
  int fields_before = 0;         // The commas and tabs before its first cell.
  bool has_fields = false;       // A comma or a tab between all its cells.
};

Gaps gaps_in(const Line& line);

}  // namespace firenet
