// Plain loops, which the compiler turns into the instructions of each of Highway's targets.
#include "push_relabel/words.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "push_relabel/words.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

int count_bits(const std::uint64_t* words, std::size_t size) {
  int total = 0;
  for (std::size_t i = 0; i < size; ++i) total += __builtin_popcountll(words[i]);
  return total;
}

int place_bits(const std::uint64_t* words, std::size_t size, const std::uint64_t* some,
               int* places) {
  int total = 0;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::uint64_t rest = some[i]; rest != 0; rest &= rest - 1)
      *places++ = total + __builtin_popcountll(words[i] & (rest - 1) & ~rest);
    total += __builtin_popcountll(words[i]);
  }
  return total;
}

void reverse_bits(const std::uint64_t* words, std::size_t size, std::uint64_t* reversed) {
  for (std::size_t i = 0; i < size; ++i) {
    std::uint64_t word = __builtin_bswap64(words[i]);
    word = ((word >> 4) & 0x0f0f0f0f0f0f0f0f) | ((word & 0x0f0f0f0f0f0f0f0f) << 4);
    word = ((word >> 2) & 0x3333333333333333) | ((word & 0x3333333333333333) << 2);
    reversed[i] = ((word >> 1) & 0x5555555555555555) | ((word & 0x5555555555555555) << 1);
  }
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(count_bits);
HWY_EXPORT(place_bits);
HWY_EXPORT(reverse_bits);

int count(std::span<const std::uint64_t> words) {
  return HWY_DYNAMIC_DISPATCH(count_bits)(words.data(), words.size());
}

int find_places(std::span<const std::uint64_t> words, const std::uint64_t* some, int* places) {
  return HWY_DYNAMIC_DISPATCH(place_bits)(words.data(), words.size(), some, places);
}

void reverse_each(std::span<const std::uint64_t> words, std::uint64_t* reversed) {
  HWY_DYNAMIC_DISPATCH(reverse_bits)(words.data(), words.size(), reversed);
}

}  // namespace firenet
#endif
