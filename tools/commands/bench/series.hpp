#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text/chart.hpp"
#include "commands/bench/race.hpp"

namespace firenet::bench {

// The points of one density or family, within one line of a suite, by rising size.
struct Series {
  std::string name;  // Empty if none of those was given.
  std::vector<const Ranking*> points;

  // A solver's times for a board against the cells, with their spreads. A solver that is wrong at
  // one point has none.
  std::vector<ChartPoint> curve_of(const std::string& solver) const;
  bool has_exponents() const;
};

// None unless there is a suite, or the command listed several sizes, densities or families.
std::vector<Series> series_of(const Results& results);

// The k of the power x^k that fits best, by least squares on the logarithms. Nothing unless the
// largest x is at least twice the smallest: over less, noise would decide it.
std::optional<double> exponent_of(const std::vector<ChartPoint>& curve);

}  // namespace firenet::bench
