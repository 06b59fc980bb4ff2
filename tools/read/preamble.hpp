#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "read/line_reader.hpp"
#include "read/symbols.hpp"

namespace firenet {

// Receives remarks on text that was skipped, each as "name:line:column: note: ...".
using Remarks = std::function<void(const std::string&)>;

// What the start of a file says about the rest.
struct Preamble {
  bool has_size_lines = true;
  std::optional<std::uint64_t> count;
  std::uint64_t count_line = 0;
};

// Reads the title and the count of boards, if there are any, and stops at the first board.
Preamble read_preamble(LineReader& lines, const Symbols& symbols, const Remarks& remarks);

}  // namespace firenet
