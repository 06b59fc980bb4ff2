#pragma once

#include <cstdint>

#include "automaton/row_table.hpp"

namespace firenet {

// The transitions, and in the same order their gains alone.
struct RowSteps {
  const Transition* transitions;
  const std::uint8_t* gains;
};

// The vector kernel of RowTable: all ways to go on from `state` with two rows, a and then b, where
// one can be filled in `rows` ways. answers[a * rows + b] becomes `count` and the gains of both.
void add_last_rows(std::size_t rows, RowSteps steps, std::uint32_t state, std::uint8_t count,
                   std::uint8_t* answers);

}  // namespace firenet
