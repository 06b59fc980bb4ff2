// One solver on the boards of one point. 'firenet bench' and the suites of firenet-bench both time
// by this.
#pragma once

#include <memory>
#include <vector>

#include "commands/bench/board_sets.hpp"
#include "commands/sweep/job.hpp"
#include "commands/sweep/lineup.hpp"

namespace firenet::bench {

using AnswersBySlice = std::vector<std::vector<int>>;

// Any call that reaches a plug-in can throw PluginFailure.
class Timing {
 public:
  // Checks the solver on the first set, and on some of it again. Throws LimitError if it cannot
  // take the boards.
  Timing(std::shared_ptr<const BoardSets> boards, ChosenSolver chosen,
         const Progress& progress = no_progress);

  // What the checks so far have found. A wrong solver's times mean nothing.
  const SolverResult& checked() const { return checked_; }

  // The seconds for one board of a repetition.
  double time(const BoardSets::Slices& slices);
  // The most of these boards that the solver gets in one call.
  std::uint64_t boards_in_call(const BoardSets::Slices& slices) const;
  // Checks the answers that the last time() got. They are found only after all solvers have been
  // timed, or the solver that finds them would have seen the boards.
  void check(const BoardSets::Slices& slices, const AnswersBySlice& right_answers);

 private:
  // A timed call. To store the answers of a run would take far longer than to find them, and would
  // push the solver's tables out of the cache. So of a run in this process, only their hash is
  // kept.
  struct Call {
    double seconds;
    std::vector<int> answers = {};
    std::uint64_t hash = 0;
  };

  void warm_up();
  double time_once(const BoardSets::Slices& slices);
  Call call(const Batch& batch);
  void check(const Batch& batch, Call timed, const std::vector<int>& right);

  std::shared_ptr<const BoardSets> boards_;
  ChosenSolver chosen_;
  const Progress* progress_;
  SolverResult checked_;
  std::shared_ptr<const BoardSets::Slices> first_set_;
  Batch warm_up_;            // A start of the first set.
  bool warms_up_in_host_;    // The set is too small to spare a board for that.
  int passes_ = 1;           // Within one reading of the clock.
  std::vector<Call> calls_;  // Since the last check.
};

// What two exact solvers agree on, or else a certificate.
AnswersBySlice right_answers(const BoardSets::Slices& slices);

}  // namespace firenet::bench
