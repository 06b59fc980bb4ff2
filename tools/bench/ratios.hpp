// What the times of a run come to: ratios, their means, and the gate.
#pragma once

#include "bench/race.hpp"

namespace firenet::bench {

// Its median over that of the baseline, or else of the fastest. Nothing if either has no times.
std::optional<double> ratio_of(const Standing& standing, const Ranking& ranking,
                               const Results& results);

// The geometric means of the ratios, over the points that all these solvers finished. A solver that
// was wrong anywhere, or finished no point, is not among them.
struct Means {
  std::size_t points = 0;
  std::vector<std::pair<std::string, double>> by_solver = {};  // The lowest first.
};
Means geometric_means(const Results& results);

// A plug-in that takes more than max_ratio times as long as the baseline at a point, by more than
// the noise: in three quarters of the repetitions, each of which timed both on the same boards.
struct Slowdown {
  const Ranking* ranking;
  std::string solver;
  double ratio;
};
std::vector<Slowdown> slowdowns(const Results& results);

// False if a solver was wrong, a cell was lost, or there is a slowdown.
bool is_ok(const Results& results);

}  // namespace firenet::bench
