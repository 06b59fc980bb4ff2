// Cross-validation: every layout of a shape is given to every solver, and the answers are compared.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <firenet/layout.hpp>
#include <firenet/solver.hpp>

namespace firenet {

struct Counterexample {
  Layout layout;
  int expected;  ///< The certified answer.
  int actual;    ///< The solver's answer.
};

/// Several lines: both answers, and the board beside a best placement.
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

/// Layouts drawn with replacement. Layout i depends only on the seed and i.
struct Sample {
  std::uint64_t size;
  std::uint64_t seed = 0;
};

struct SweepOptions {
  int threads = 0;  ///< 0 for one on each core.
  std::optional<Sample> sample = std::nullopt;
};

/// Sweeps a space, or a sample of it, in constant memory. Where the solvers differ, a certificate
/// decides which are wrong. A mistake that all of them share goes unseen, so include an exact one.
///
/// Throws InputError unless there are at least two solvers, all with different names, and
/// LimitError if one cannot take the shape or there are 2^53 layouts or more. A solver's exceptions
/// pass through.
SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options = {});

}  // namespace firenet
