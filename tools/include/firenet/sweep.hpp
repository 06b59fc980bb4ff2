// Cross-validation: every board of a space is given to every solver, and the answers are compared.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <firenet/certificate.hpp>
#include <firenet/layout.hpp>
#include <firenet/solver.hpp>
#include <firenet/space.hpp>

namespace firenet {

/// Several lines: both answers, and the board beside a best placement.
std::string to_string(const Mismatch& mismatch);

/// What one function of a plug-in was given, and got wrong.
struct FunctionResult {
  std::uint64_t boards = 0;
  std::uint64_t mismatches = 0;
};

struct SolverResult {
  std::string name;
  double seconds = 0;  ///< Summed over threads.
  std::uint64_t mismatches = 0;
  std::vector<Mismatch> counterexamples = {};  ///< The three smallest, smallest first.
  /// For a sample or listed boards: the first counterexample, after dropping rows and columns and
  /// filling cells for as long as the solver stayed wrong.
  std::optional<Mismatch> shrunk = std::nullopt;
  std::uint64_t boards = 0;  ///< That it was given.
  /// By their names. Empty unless the solver is a plug-in with a bulk call.
  std::map<std::string, FunctionResult> functions = {};
};

/// What a sweep found on the boards of one shape.
struct ShapeResult {
  Shape shape;
  std::uint64_t boards = 0;
  std::uint64_t ranks = 0;                    ///< More than the boards if the space skips some.
  std::map<int, std::uint64_t> answers = {};  ///< The boards with each answer.
  std::vector<SolverResult> solvers = {};

  /// True if no solver has a mismatch.
  bool ok() const;
};

struct SweepResult {
  std::vector<ShapeResult> shapes;
  bool is_complete = false;  ///< False if the sweep was stopped.

  /// True if the sweep is complete, and no solver has a mismatch.
  bool ok() const;
};

/// Prints each wrong solver's smallest counterexample, and a verdict. So this shows why a test
/// failed: EXPECT_TRUE(result.ok()) << result;
std::ostream& operator<<(std::ostream& stream, const SweepResult& result);

/// Told several times a second, on one thread, how many ranks are done. Returns false to stop.
using SweepProgress = std::function<bool(std::uint64_t done, std::uint64_t total)>;

/// Sweeps a space in constant memory, with 0 threads for one on each core. Where the solvers
/// differ, a certificate decides which are wrong. A mistake that all of them share goes unseen, and
/// no solver is added, so include an exact one.
///
/// Throws InputError unless there are at least two solvers, all with different names, and at least
/// one board; and LimitError if a solver cannot take the boards. A solver's exceptions pass
/// through.
SweepResult sweep(const Space& space, const std::vector<const Solver*>& solvers,
                  const SweepProgress& progress = nullptr, int threads = 0);

// The rest is the same for the layouts of one shape, with each counterexample as a Layout.

struct Counterexample {
  Layout layout;
  int expected;  ///< The certified answer.
  int actual;    ///< The solver's answer.
};

std::string to_string(const Counterexample& counterexample);

struct SolverReport {
  std::string name;
  double seconds = 0;  ///< Summed over threads.
  std::uint64_t mismatches = 0;
  std::vector<Counterexample> counterexamples = {};  ///< The three smallest, smallest first.
};

struct SpaceReport {
  Shape shape;
  std::uint64_t layouts = 0;
  std::vector<std::uint64_t> answers = {};  ///< answers[k] layouts have the answer k.
  std::vector<SolverReport> solvers = {};

  /// True if no solver has a mismatch.
  bool ok() const;
};

struct SweepOptions {
  int threads = 0;  ///< 0 for one on each core.
  std::optional<Sample> sample = std::nullopt;
};

/// Also throws LimitError for more than 64 cells, or 2^53 layouts or more.
SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options = {});

}  // namespace firenet
