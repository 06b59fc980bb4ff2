// The indices with a given number of walls, in rising order.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <firenet/layout.hpp>

namespace firenet {

inline constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kMaxLayoutCells + 1>, kMaxLayoutCells + 1> choose{};
  for (int n = 0; n <= kMaxLayoutCells; ++n) {
    choose[n][0] = 1;
    for (int k = 1; k <= n; ++k) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
  }
  return choose;
}();

// Number `rank` of them, from 0: the combinatorial number system.
constexpr std::uint64_t index_with_walls(int walls, std::uint64_t rank) {
  std::uint64_t index = 0;
  for (int cell = kMaxLayoutCells - 1; walls > 0; --cell) {
    if (kBinomials[cell][walls] > rank) continue;
    rank -= kBinomials[cell][walls--];
    index |= std::uint64_t{1} << cell;
  }
  return index;
}

// The one after `index`, which is not the last: Gosper's hack.
constexpr std::uint64_t next_with_same_walls(std::uint64_t index) {
  const std::uint64_t carried = index + (index & -index);
  return carried | (((index ^ carried) >> 2) >> std::countr_zero(index));
}

}  // namespace firenet
