#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace firenet {

// Adds to histogram[k] the number of answers equal to k. The histogram grows to the largest answer.
void count_answers(std::span<const std::uint8_t> answers, std::vector<std::uint64_t>& histogram);

}  // namespace firenet
