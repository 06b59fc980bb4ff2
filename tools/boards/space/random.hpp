// Stored samples depend on all of this: it can never change.
#pragma once

#include <cstdint>

namespace firenet {

// The finaliser of SplitMix64 (Steele, Lea and Flood).
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Word `counter` of the stream that `seed` names.
constexpr std::uint64_t random_word(std::uint64_t seed, std::uint64_t counter) {
  return mix_bits(mix_bits(seed) + (counter + 1) * 0x9e3779b97f4a7c15);
}

// The words of a stream in turn. The standard distributions differ between libraries.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t word() { return random_word(seed_, counter_++); }
  // From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(word() >> 11) * 0x1p-53; }
  // Exactly uniform.
  std::uint64_t below(std::uint64_t bound) {
    for (;;) {
      if (const std::uint64_t bits = word(); bits >= -bound % bound) return bits % bound;
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t counter_ = 0;
};

}  // namespace firenet
