// What the times of a run come to: ratios, their means, and the verdict.
#pragma once

#include "commands/bench/race.hpp"

namespace firenet::bench {

// Its median over that of the baseline, or else of the fastest. Under a gate, it is the ratio of
// the total times. Nothing if either has no times.
std::optional<double> ratio_of(const Standing& standing, const Ranking& ranking,
                               const Results& results);

// The geometric means of the ratios, over the points that all these solvers finished. A solver that
// was wrong anywhere, or finished no point, is not among them.
struct Means {
  std::size_t points = 0;
  std::vector<std::pair<std::string, double>> by_solver = {};  // The lowest first.
};
Means geometric_means(const Results& results);

// False if a solver was wrong, a cell was lost, a point is unfinished, or the gate has not passed a
// plug-in.
bool is_ok(const Results& results);

}  // namespace firenet::bench
