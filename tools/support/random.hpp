#pragma once

#include <cstdint>

namespace firenet {

// The finaliser of SplitMix64 (Steele, Lea and Flood).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Word `counter` of the stream that `seed` names. Stored samples depend on it: it can never change.
constexpr std::uint64_t random_word(std::uint64_t seed, std::uint64_t counter) {
  return mix_bits(mix_bits(seed) + (counter + 1) * 0x9e3779b97f4a7c15);
}

}  // namespace firenet
