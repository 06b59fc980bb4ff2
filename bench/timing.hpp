// One solver on one space, as a benchmark. 'firenet bench' and the suites both time by this.
#pragma once

#include <functional>
#include <optional>

#include <benchmark/benchmark.h>

#include <firenet/sweep.hpp>

#include "plugin/plugin.hpp"
#include "sweep/solver_choice.hpp"

namespace firenet::bench {

struct TimedSolver {
  ChosenSolver chosen;
  // The seconds for a batch, so many times over, where the clock of this process would not be fair.
  std::function<double(const Batch&, int repeats)> time = nullptr;
};

// Passing boards to its process is left out of its time.
TimedSolver timed_plugin(const Plugin& plugin);

// A solver is timed on all of a space if that takes about a second or less, and otherwise on boards
// from all over it. Each of those is first checked against another solver or a certificate.
class Timing {
 public:
  // Throws LimitError if the solver cannot take the space, and InputError if that has no board.
  Timing(Space space, TimedSolver timed);

  std::uint64_t boards() const { return boards_; }
  // The smallest board that the solver got wrong. It is then not timed.
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

  // An iteration is one board. The benchmark uses manual time.
  void run(benchmark::State& state);

 private:
  struct Slice {
    const Part* part;
    Range ranks;
  };

  std::vector<Slice> slices_of(std::uint64_t ranks) const;
  double check(std::span<const Slice> slices);
  double time(const Batch& batch) const;

  Space space_;
  TimedSolver timed_;
  std::vector<Slice> slices_;
  std::uint64_t boards_ = 0;
  int repeats_ = 1;
  std::optional<Mismatch> mismatch_;
};

// Adds the version, the processor, the compiler and the vector target to Google Benchmark's
// context.
void describe_machine();

}  // namespace firenet::bench
