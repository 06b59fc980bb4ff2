// One solver on some boards, as a benchmark. 'firenet bench' and the suites both time by this.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>

#include "bench/board_sets.hpp"
#include "sweep/findings.hpp"
#include "sweep/solver_choice.hpp"

namespace firenet::bench {

// Its constructor checks the answer of each board against another solver or a certificate.
class Timing {
 public:
  // Throws LimitError if the solver cannot take the boards.
  Timing(std::shared_ptr<const BoardSets> boards, const ChosenSolver& chosen,
         Progress& progress = no_progress);

  // What the check found, and how long it took the solver. A wrong solver is not timed.
  const SolverResult& checked() const { return checked_; }

  // An iteration is one board. The benchmark uses manual time.
  void run(benchmark::State& state) const;

 private:
  double time(const Batch& batch) const;

  std::shared_ptr<const BoardSets> boards_;
  ChosenSolver chosen_;
  SolverResult checked_;
  int repeats_ = 1;
};

// Adds the version, the processor, the compiler and the vector target to Google Benchmark's
// context.
void describe_machine();

}  // namespace firenet::bench
