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

// False if a solver was wrong or has a loss, a point is unfinished, or the gate has not passed a
// plug-in.
bool is_ok(const Results& results);

// The points of one density or family, within one line of a suite, by rising size. Where the line
// has one size and several densities, it is all its points, by rising density.
struct Series {
  std::string name;  // Empty if none of those was given.
  bool is_by_density;
  std::vector<const Ranking*> points = {};

  bool has(const std::string& solver) const;
  // The cells or the density of a point, as a number and as it is shown.
  double x_of(const Ranking& point) const;
  std::string label_of(const Ranking& point) const;
  // A solver's times for a board, with their spreads. A solver that is wrong at one point has none.
  std::vector<ChartPoint> curve_of(const std::string& solver) const;
  bool has_exponents() const;
  // The k of the power cells^k that fits its curve best, by least squares on the logarithms.
  // Nothing unless the largest board is at least twice the smallest: over less, noise would decide
  // it.
  std::optional<double> exponent_of(const std::string& solver) const;
};

// None unless there is a suite, or the command listed several sizes, densities or families.
std::vector<Series> series_of(const Results& results);

// Of the solver's curve through that point.
std::optional<double> exponent_at(const Results& results, const Ranking& point,
                                  const std::string& solver);

}  // namespace firenet::bench
