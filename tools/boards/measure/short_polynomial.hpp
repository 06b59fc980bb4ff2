// The rook polynomial as a Rule of line_scan.hpp.
#pragma once

#include <array>
#include <bit>

#include "boards/measure/line_scan.hpp"

namespace firenet {

// For boards with fewer open cells than a Count has bits, and so fewer placements than it holds.
template <class Count>
struct ShortPolynomialRule : TakenColumns {
  static constexpr int kTerms = 8 * sizeof(Count);

  struct Total {
    std::array<Count, kTerms> counts{};

    static Total start() { return {{1}}; }
    bool is_empty() const {
      std::uint64_t any = 0;
      for (const auto word : std::bit_cast<std::array<std::uint64_t, sizeof counts / 8>>(counts))
        any |= word;
      return any == 0;
    }
    void add(const Total& other) {
      const Total more = other;  // A copy cannot overlap, so this is one addition of vectors.
      for (int k = 0; k < kTerms; ++k) counts[k] += more.counts[k];
    }
  };

  explicit ShortPolynomialRule(int columns) : TakenColumns{columns} {}

  template <class Reach>
  static void extend(std::uint32_t taken, const Total& total, LineSegment segment, Reach reach) {
    reach(taken, total);
    if ((segment.open & ~taken) == 0) return;
    Total larger;
    std::copy_n(total.counts.begin(), kTerms - 1, larger.counts.begin() + 1);
    for (std::uint32_t left = segment.open & ~taken; left != 0; left &= left - 1)
      reach(taken | (left & -left), larger);
  }

  static bool takes(const Batch& batch) {
    std::vector<std::int64_t> open(batch.size());
    batch.count(Cell::open, std::span(open));
    return std::ranges::all_of(open, [](std::int64_t count) { return count < kTerms; });
  }
};

}  // namespace firenet
