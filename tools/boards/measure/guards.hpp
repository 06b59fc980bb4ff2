#pragma once

#include <vector>

#include <firenet/certificate.hpp>

namespace firenet {

// The cells of the fewest guards, in reading order, which have passed check_guards(). Throws
// LimitError past the limits of the measure.
std::vector<Position> place_guards(const Board& board);

// Throws CheckError unless they stand on open cells, none sees another, and every open cell is
// seen.
void check_guards(const Board& board, const std::vector<Position>& guards);

}  // namespace firenet
