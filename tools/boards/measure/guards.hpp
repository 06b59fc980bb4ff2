#pragma once

#include <cstdint>
#include <vector>

#include <firenet/certificate.hpp>

namespace firenet {

// The cells of the fewest guards, in reading order, which have passed check_guards(). Throws
// LimitError past the limits of the measure.
std::vector<Position> place_guards(const Board& board);

// Throws CheckError unless they stand on open cells, none sees another, and every open cell is
// seen.
void check_guards(const Board& board, const std::vector<Position>& guards);

// The recurrence of the measure, as a table for a proof. Its states are numbered from 0, which is
// the start, to 3^width - 1. For each state, these are the ways to put guards into a row.
struct GuardMove {
  std::uint16_t to;
  std::uint8_t guards;
};
std::vector<std::vector<GuardMove>> guard_moves(int width, std::uint32_t open, std::uint32_t walls);

}  // namespace firenet
