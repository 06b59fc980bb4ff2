// What the times of a run come to: ratios, their means, curves, and the verdict.
#pragma once

#include "base/text/chart.hpp"
#include "commands/bench/bench.hpp"

namespace firenet::bench {

// Its median over that of the baseline, or else of the fastest. Under a gate, it is the ratio of
// the total times. Nothing if either has no times.
std::optional<double> ratio_of(const Standing& standing, const Ranking& ranking,
                               const Results& results);

// The geometric means of the ratios, over the points that all these solvers finished. A solver that
// was wrong anywhere, or finished no point, is not among them. Nor is a default one that lacks a
// point.
struct Means {
  std::size_t points = 0;
  std::vector<std::pair<std::string, double>> by_solver = {};  // The lowest first.
};
Means geometric_means(const Results& results);

// False if a solver was wrong, a cell was lost, a point is unfinished, or the gate has not passed a
// plug-in.
bool is_ok(const Results& results);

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
