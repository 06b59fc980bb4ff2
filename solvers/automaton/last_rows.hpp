#pragma once

#include <cstdint>

#include "automaton/row_table.hpp"

namespace firenet {

// The vector kernel of RowTable: all 4^width ways to end a layout with two more rows. Writes
//   answers[a * 2^width + b] = count + gain(from[a]) + gains[next_state(from[a]) * 2^width + b].
void add_last_rows(int width, const Transition* from, const std::uint8_t* gains, std::uint8_t count,
                   std::uint8_t* answers);

}  // namespace firenet
