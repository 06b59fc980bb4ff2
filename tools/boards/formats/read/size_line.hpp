#pragma once

#include <cstdint>
#include <optional>

#include "boards/formats/read/line_reader.hpp"

namespace firenet {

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

}  // namespace firenet
