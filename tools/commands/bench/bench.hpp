// A benchmark races some solvers on each of some spaces, and ranks them. board_sets.hpp chooses the
// boards, and timing.hpp times one solver on them and checks its answers. ratios.hpp and gate.hpp
// draw conclusions from the times.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/system/machine.hpp"
#include "base/text/rows.hpp"
#include "commands/bench/gate.hpp"
#include "commands/bench/timing.hpp"

namespace firenet::bench {

// "a, b", without empty or repeated words.
std::string listed(std::vector<std::string> words);

// Where a race stands among those of a command that lists sizes, densities or families, or of a
// suite.
struct Point {
  std::string size;     // "50x50", or "12 cells".
  std::string density;  // As typed. Each is empty if it was not given.
  std::string family;
  std::string line = {};  // Its name in a suite.
  std::string name = {};  // With a / and a solver after it, the name of an entry in JSON.

  // "wall density 0.3", or the family.
  std::string kind() const { return density.empty() ? family : "wall density " + density; }
  // The same for the points of one curve.
  std::string series() const { return listed({line, kind()}); }
};

struct Race {
  Point point;
  std::shared_ptr<const BoardSets> boards;
  std::vector<ChosenSolver> solvers;
  std::set<std::string> defaults = {};  // Those of them that nobody asked for.

  bool is_taken_by(const Solver& solver) const;
  bool has(const std::string& solver) const;
};

// A solver at one point. It has times unless it was wrong, or has a loss.
struct Standing {
  std::string solver;
  SolverResult checked = {};
  std::string loss = {};  // A crash, a passed limit, or that it was skipped after one.
  bool has_timed_out = false;
  std::optional<Comparison> comparison = std::nullopt;  // Of a plug-in under a gate.
  std::vector<double> seconds = {};                     // For a board, in each repetition in turn.
  double mean = 0;                   // The time for all timed boards, over their number.
  std::uint64_t boards_in_call = 0;  // The most that it got at once.
  std::uint64_t peak_bytes = 0;      // Of the process of a plug-in. 0 for any other solver.

  bool is_wrong() const { return checked.mismatches != 0; }
  bool has_times() const { return !seconds.empty(); }
  double median() const;
  // A median hides a few slow boards, so reports then show the mean too.
  bool has_high_mean() const { return has_times() && mean > 1.25 * median(); }
  double fastest() const { return std::ranges::min(seconds); }
  double slowest() const { return std::ranges::max(seconds); }
  // The median distance from the median, as a share of it.
  double spread() const;
};

struct Ranking {
  Point point;
  std::shared_ptr<const BoardSets> boards;
  std::vector<Standing> standings = {};   // The fastest first, and those without times last.
  std::vector<std::uint64_t> timed = {};  // The boards of each repetition.
  int passes = 1;                         // A gate times them all again, until it is sure.

  std::uint64_t boards_seen() const;
  // Null if it did not race here.
  const Standing* standing_of(const std::string& solver) const;
};

struct Rules {
  std::optional<std::string> baseline;  // Ratios are against it, or else against the fastest.
  std::optional<double> max_ratio;      // Of a gate, which needs a baseline.
  std::optional<std::string> filter = std::nullopt;  // Only the entries that match are timed.

  // Whether the gate judges that solver.
  bool judge(const ChosenSolver& chosen) const {
    return max_ratio && chosen.time_in_host && chosen.solver->name() != baseline;
  }
};

struct Results : Rules {
  std::vector<Ranking> rankings = {};
  std::vector<std::string> solvers = {};  // Of all races, in an order that no time changes.
  std::map<std::string, std::string> plugins = {};  // The compiler and the flags of each.
  std::set<std::string> defaults = {};
  Machine context = this_machine(1);
  std::size_t unfinished = 0;  // The points that an interrupt has left without a ranking.
  std::optional<Stopped> stop = std::nullopt;

  bool is_suite() const { return !rankings[0].point.line.empty(); }
};

// Times the points in turn. Within one, all solvers take each repetition before any takes the next,
// in mixed order. `spelling` is for the options that a loss mentions. If it is stopped, it returns
// the points that are finished, or throws Stopped if none is.
Results run_races(const std::vector<Race>& races, const Rules& rules, const Spelling& spelling,
                  Progress& progress);

double median_of(std::vector<double> values);
// From the seconds for a board, and the boards, of each repetition.
double mean_of(const std::vector<double>& seconds, const std::vector<std::uint64_t>& boards);

// Which solvers race where.

// Gives each race its name, and those of the `given` solvers that take its boards. With
// `adds_defaults` it also gets the exact built-in ones that do, unless they would be slow. Notes
// say who is left out. Throws LimitError if a given solver takes no race, or a race has no solver.
// Only in a suite may a race be left without one. Last, it applies the filter.
void line_up(std::vector<Race>& races, const std::vector<ChosenSolver>& given, bool adds_defaults,
             const Rules& rules, const Remarks& remarks);

// The results of races in each format. docs/bench.md has the fields.

// "This report is partial: ...", or nothing if every point was finished.
std::optional<std::string> partial_line(const Results& results);
// A line for each solver that was wrong, and for each loss.
std::vector<std::string> failure_lines(const Results& results);
// The verdict of the gate. None without a max_ratio.
std::vector<std::string> gate_lines(const Results& results);
// A sentence for each solver and point where the mean is well above the median.
std::vector<std::string> high_mean_lines(const Results& results);
// Sentences that say how many boards each solver got in a call.
std::vector<std::string> calling_lines(const Results& results);
// "Geometric means of the time / the fastest, over the 24 points that all finished"
std::string title_of_means(const Results& results, std::size_t points);
// "Ratios are against old/mine."
std::string ratio_line(const Results& results);
// "9 repetitions"
std::string repetitions_of(const Results& results);

std::string to_text(const Results& results);
Rows rows_of(const Results& results);
// Those of its columns that a page has room for, and that say something.
Rows rows_for_paper(const Results& results);
std::string to_json(const Results& results);
std::string to_svg(const Results& results);

// For the context of Google Benchmark's JSON: the version, the processor, the compiler and the
// vector target.
std::map<std::string, std::string> context_fields(const Machine& context);

}  // namespace firenet::bench
