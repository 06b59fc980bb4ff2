// Vector kernels on arrays of 64-bit words.
#pragma once

#include <cstdint>
#include <span>

namespace firenet {

// How many bits are set.
int count(std::span<const std::uint64_t> words);

// For each bit of `some`, how many bits of `words` come before it. Returns count(words).
int find_places(std::span<const std::uint64_t> words, const std::uint64_t* some, int* places);

// Reverses the bits within each word. The two arrays may be the same.
void reverse_each(std::span<const std::uint64_t> words, std::uint64_t* reversed);

}  // namespace firenet
