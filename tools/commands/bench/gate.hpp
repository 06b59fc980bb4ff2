// The gate for CI: whether a plug-in takes at most so many times as long as the baseline.
#pragma once

#include <cstdint>
#include <vector>

namespace firenet::bench {

// A pass times every repetition of a point once. These are the seconds for a board, by pass and
// then by repetition.
using Passes = std::vector<std::vector<double>>;

// The lower quartile of each repetition's times, which of three is the least. Slow boards are slow
// in every pass, while a busy machine adds to only some.
std::vector<double> settled_times(const Passes& passes);

// A plug-in against the baseline at one point.
struct Comparison {
  enum class Finding { within, slower, in_doubt };

  Finding finding;
  double ratio;       // Of the total times.
  double noise;       // Three standard errors of that ratio.
  std::size_t worst;  // The repetition with the highest ratio.
};

// `boards` are those of each repetition.
Comparison compare(const Passes& plugin, const Passes& baseline,
                   const std::vector<std::uint64_t>& boards, double max_ratio);

}  // namespace firenet::bench
