// Vector kernels on arrays of 64-bit words.
#pragma once

#include <cstdint>
#include <span>

namespace firenet {

// How many bits are set.
int count(std::span<const std::uint64_t> words);

// Reverses the bits within each word. The two arrays may be the same.
void reverse_each(std::span<const std::uint64_t> words, std::uint64_t* reversed);

}  // namespace firenet
