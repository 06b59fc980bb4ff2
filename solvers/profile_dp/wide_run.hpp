#pragma once

#include <cstdint>
#include <span>

#include "core/index.hpp"

namespace firenet {

// Meeting in the middle, for a run of boards with more than eight columns, and so at most seven
// rows. They are read by columns. A block of the run differs only in the first cells of row 0, so
// its left and right parts each have few fillings, and every pair of those is one board.
void answer_wide_run(const RunStart& run, std::span<std::uint8_t> answers);

}  // namespace firenet
