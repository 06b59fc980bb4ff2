// Meeting in the middle. The boards of a run share their high rows, and go through all the ways to
// fill the low ones. A column segment that crosses the cut serves one side at most, so the answer
// is the largest high[S] + low[not S]. The low profiles are tabulated, as a byte array for each
// set.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/index.hpp"

namespace firenet {

class LowRows {
 public:
  static constexpr int kMaxWidth = 8;
  // So many that reading the high rows is a small part of the work.
  static constexpr int rows_for(int width, Radix radix) {
    return radix.with_holes() ? std::max(1, 10 / width) : std::max(2, 12 / width);
  }

  LowRows(int width, Radix radix);

  // The boards have this width and radix, and at least rows_for() rows.
  void answer_run(const RunStart& run, std::span<std::uint8_t> answers) const;

 private:
  struct alignas(64) CacheLine {
    std::uint8_t bytes[64];
  };

  template <int Width>
  void tabulate();
  template <int Width>
  void meet(const RunStart& run, std::span<std::uint8_t> answers) const;

  int width_;
  Radix radix_;
  int cells_;  // Of the low rows.
  // For each set, a byte for each filling. A spare line keeps the arrays in different cache sets.
  std::size_t lines_of_set_;
  std::vector<CacheLine> table_;
};

}  // namespace firenet
