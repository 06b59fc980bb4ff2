#include "bench/timing.hpp"

#include <algorithm>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>

#include "sweep/comparer.hpp"
#include "system/context.hpp"

namespace firenet::bench {
namespace {

// A shorter call is repeated, so that reading the clock is no part of its time.
constexpr double kShortestCall = 20e-6;

class Certified final : public Solver {
 public:
  Certified() : Solver("certificate", "") {}

 private:
  int answer(const Board& board) const override { return certify(board).answer(); }
};

template <class Answer>
double time_here(const Solver& solver, const Batch& batch, int repeats) {
  static std::vector<Answer, tbb::cache_aligned_allocator<Answer>> answers;
  answers.resize(batch.size());
  const Stopwatch watch;
  for (int repeat = 0; repeat < repeats; ++repeat) batch.solve(solver, std::span(answers));
  return watch.seconds();
}

}  // namespace

Timing::Timing(std::shared_ptr<const BoardSets> boards, const ChosenSolver& chosen,
               Progress& progress)
    : boards_(std::move(boards)), chosen_(chosen) {
  static const Certified certified;
  for (const Part& part : parts_of(boards_->space())) require_takes(*chosen.solver, part);
  for (const auto& [part, batch] : boards_->slices()) {
    const Solver* reference =
        !batch.workload().are_small() ? &certified : fastest_other({chosen}, *part).solver;
    Comparer comparer(*part, {chosen, {reference}}, BoardSets::kWholeSpace, boards_->size());
    comparer.check(batch);
    add_result(checked_, comparer.take_result().solvers[0]);
    progress.check();
  }
  // The check may have built a table, so a call is timed again unless it is sure to be long.
  if (checked_.mismatches != 0 || boards_->mean_cells() > 100'000) return;
  const auto size_of = [](const BoardSets::Slice& slice) { return slice.batch.size(); };
  const Batch& longest = std::ranges::max_element(boards_->slices(), {}, size_of)->batch;
  double seconds = time(longest);
  for (int tries = 0; tries < 4 && longest.size() < 100; ++tries)
    seconds = std::min(seconds, time(longest));
  repeats_ += static_cast<int>(kShortestCall / std::max(seconds, 1e-8));
}

double Timing::time(const Batch& batch) const {
  if (chosen_.time_in_host) return chosen_.time_in_host(batch, repeats_);
  if (!batch.workload().are_small()) return time_here<int>(*chosen_.solver, batch, repeats_);
  return time_here<std::uint8_t>(*chosen_.solver, batch, repeats_);
}

void Timing::run(benchmark::State& state) const {
  state.SetLabel(boards_->description());
  if (checked_.mismatches != 0) return state.SkipWithError("wrong answer");
  while (state.KeepRunningBatch(static_cast<std::int64_t>(boards_->size()) * repeats_)) {
    double seconds = 0;
    for (const BoardSets::Slice& slice : boards_->slices()) seconds += time(slice.batch);
    state.SetIterationTime(seconds);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()));
}

void describe_machine() {
  const Context context = current_context(1);
  benchmark::AddCustomContext("firenet_version", context.version);
  benchmark::AddCustomContext("cpu", context.cpu);
  benchmark::AddCustomContext("compiler", context.compiler);
  benchmark::AddCustomContext("vector_target", context.vector_target);
}

}  // namespace firenet::bench
