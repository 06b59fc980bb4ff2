#include "boards/formats/read/gaps.hpp"

namespace firenet {

Gaps gaps_in(const Line& line) {
  Gaps gaps;
  int cells = 0;
  int separated = 0;
  // Since the last cell.
  int blanks = 0;
  int separators = 0;
  bool has_comma = false;
  for (const char32_t c : line.text) {
    if (is_blank(c)) {
      ++blanks;
      separators += c == '\t' || c == kFieldEnd ? 1 : 0;
      has_comma |= c == kFieldEnd;
      continue;
    }
    if (cells++ == 0) {
      gaps.fields_before = separators;
    } else {
      gaps.has_commas |= has_comma;
      gaps.has_touching |= blanks == 0;
      gaps.has_apart |= blanks != 0;
      if (separators > 1 && gaps.empty_field == 0)
        gaps.empty_field = gaps.fields_before + separated + 2;
      separated += separators > 0 ? 1 : 0;
    }
    blanks = separators = 0;
    has_comma = false;
  }
  gaps.has_fields = separated > 0 && separated == cells - 1;
  return gaps;
}

}  // namespace firenet
