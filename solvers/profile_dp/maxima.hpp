#pragma once

#include <cstdint>
#include <span>

namespace firenet {

// The vector kernel of LowRows: sums[i] becomes `more` and the largest arrays[k][i].
void add_to_maxima(std::span<const std::uint8_t* const> arrays, std::uint8_t more,
                   std::span<std::uint8_t> sums);

}  // namespace firenet
