#pragma once

#include <cstdint>
#include <vector>

#include <firenet/certificate.hpp>

#include "core/batch.hpp"

namespace firenet {

// A row, or of a board with more columns than rows a column, with a bit for each cell.
struct LineBits {
  std::uint32_t open = 0;
  std::uint32_t walls = 0;

  bool operator==(const LineBits&) const = default;
};

// The lines of board i, from the last to the first. That way, boards that follow each other in a
// space differ only towards the end of the list. The narrow side must be below 32.
void read_lines(const Batch& batch, std::size_t i, std::vector<LineBits>& lines);

// The cell of a bit of such a line.
inline Position cell_of_line(Shape shape, int line, int bit) {
  const int along = shape.long_side() - 1 - line;
  return shape.cols() > shape.rows() ? Position{bit, along} : Position{along, bit};
}

}  // namespace firenet
