#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/race.hpp"
#include "text/chart.hpp"

namespace firenet::bench {

// The points of one density or family, by rising size.
struct Series {
  std::string name;  // Empty if neither was given.
  std::vector<const Ranking*> points;

  // A solver's times for a board against the cells, with their spreads. A solver that is wrong at
  // one point has none.
  std::vector<ChartPoint> curve_of(const std::string& solver) const;
};

// None unless the command listed several sizes, densities or families.
std::vector<Series> series_of(const Results& results);

// The k of the power x^k that fits best, by least squares on the logarithms. That takes two x.
std::optional<double> exponent_of(const std::vector<ChartPoint>& curve);

}  // namespace firenet::bench
