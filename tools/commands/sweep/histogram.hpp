#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace firenet {

// If the two have the same answers, adds to histogram[k] the number of those that equal k, and
// returns true. The histogram grows to the largest answer.
bool count_if_equal(std::span<const std::uint8_t> answers, std::span<const std::uint8_t> others,
                    std::vector<std::uint64_t>& histogram);

}  // namespace firenet
