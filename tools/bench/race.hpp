// 'firenet bench': some solvers on each of some spaces, ranked.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/timing.hpp"
#include "system/context.hpp"

namespace firenet::bench {

// Where a race stands among those of a command that lists sizes, densities or families.
struct Point {
  std::string size;     // "50x50", or "12 cells".
  std::string density;  // As typed. Each is empty if it was not given.
  std::string family;

  // The same for the points of one curve.
  std::string series() const { return density.empty() ? family : "wall density " + density; }
};

struct Race {
  Point point;
  std::shared_ptr<const BoardSets> boards;
  std::vector<ChosenSolver> solvers;
};

struct Standing {
  std::string solver;
  SolverResult checked;              // A solver with a mismatch has no times.
  std::vector<double> seconds = {};  // A board, in each repetition, rising.

  bool is_wrong() const { return checked.mismatches != 0; }
  double median() const;
  // The median distance from the median, as a share of it.
  double spread() const;
};

struct Ranking {
  Point point;
  std::shared_ptr<const BoardSets> boards;
  std::vector<Standing> standings;  // The fastest first, and the wrong ones last.

  std::string_view manner() const {
    return boards->are_in_runs() ? "in runs of consecutive layouts" : "as lone boards";
  }
  // Null if it did not race here.
  const Standing* standing_of(const std::string& solver) const;
};

struct Results {
  std::vector<Ranking> rankings;
  std::vector<std::string> solvers;  // Of all races, in an order that no time changes.
  Context context;
  std::string json;  // Google Benchmark's own.

  // "9 repetitions", or "2 to 9 repetitions".
  std::string repetitions() const;
};

// Without a number of repetitions, each solver gets nine, or fewer if it is slow. Those of all
// races run in random order. A process can call it once.
Results run_races(const std::vector<Race>& races, std::optional<int> repetitions,
                  Progress& progress);

// A line for each solver that was wrong.
std::vector<std::string> wrong_solvers(const Results& results);

std::string to_text(const Results& results);
inline std::string to_json(const Results& results) { return results.json; }
std::string to_csv(const Results& results);
std::string to_svg(const Results& results);

}  // namespace firenet::bench
