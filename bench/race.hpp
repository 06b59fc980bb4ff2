// 'firenet bench': some solvers on one space, ranked.
#pragma once

#include <string>
#include <vector>

#include "bench/timing.hpp"
#include "system/context.hpp"

namespace firenet::bench {

struct Race {
  Space space;
  std::vector<TimedSolver> solvers;
};

// The exact built-in solvers that take every board of a space.
std::vector<ChosenSolver> exact_solvers_of(const Space& space);

struct Standing {
  std::string solver;
  std::uint64_t boards;              // That it was checked and timed on.
  std::optional<Mismatch> mismatch;  // If it is wrong, and so has no times.
  std::vector<double> seconds = {};  // A board, in each repetition, rising.

  double median() const;
  // The median distance from the median, as a share of it.
  double spread() const;
};

struct Ranking {
  std::string space;
  bool in_runs;
  std::vector<Standing> standings;  // The fastest first, and the wrong ones last.

  std::string_view manner() const {
    return in_runs ? "in runs of consecutive layouts" : "as lone boards";
  }
};

struct Results {
  std::vector<Ranking> rankings;
  int repetitions;
  Context context;
  std::string json;  // Google Benchmark's own.
};

// The repetitions of all races run in random order. A process can call it once.
Results run_races(const std::vector<Race>& races, int repetitions, Progress& progress);

// A line for each solver that was wrong.
std::vector<std::string> wrong_solvers(const Results& results);
std::string to_text(const Results& results);
inline std::string to_json(const Results& results) { return results.json; }
std::string to_csv(const Results& results);
std::string to_svg(const Results& results);

}  // namespace firenet::bench
