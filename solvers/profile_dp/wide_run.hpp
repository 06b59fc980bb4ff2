#pragma once

#include <cstdint>
#include <span>

#include <firenet/layout.hpp>

namespace firenet {

// Meeting in the middle, for a run of layouts with more than eight columns, and so at most seven
// rows. They are read by columns. A block of the run differs only in the first cells of row 0, so
// its left and right parts each have few fillings, and every pair of those is one layout.
void answer_wide_run(const Layout& first, std::span<std::uint8_t> answers);

}  // namespace firenet
