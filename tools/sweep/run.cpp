#include "sweep/run.hpp"

#include <atomic>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>

#include "job/checkpoint.hpp"
#include "space/shrink.hpp"
#include "sweep/comparer.hpp"
#include "sweep/solver_choice.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kSpotChecks = 1 << 20;

class SweepWorker final : public Worker {
 public:
  SweepWorker(const Part& part, const std::vector<const Solver*>& solvers, ShapeResult& total,
              bool is_timed)
      : comparer_(part, solvers, kSpotChecks), total_(total), is_timed_(is_timed) {}

  void visit(const Batch& batch) override { comparer_.check(batch); }

  void hand_in() override {
    ShapeResult found = comparer_.take_result();
    if (!std::exchange(is_timed_, true)) {
      for (SolverResult& solver : found.solvers) solver.seconds = 0;
    }
    add_result(total_, found);
  }

 private:
  Comparer comparer_;
  ShapeResult& total_;
  bool is_timed_;  // In this round.
};

Mismatch shrunk(Mismatch found, const Solver& solver, const Progress& progress) {
  // In cells and not in seconds, so that shards agree.
  constexpr std::int64_t kMostCellsTried = 1 << 30;
  std::int64_t cells_tried = 0;
  shrink(
      found.board, false, [&] { return cells_tried > kMostCellsTried; },
      [&](const Board& board) {
        cells_tried += board.shape().cells();
        progress.check();
        if (!solver.supports(board)) return false;
        const int expected = certify(board).answer();
        try {
          const int actual = solver.solve(board);
          if (actual != expected) found = {board, expected, actual};
          return actual != expected;
        } catch (const CheckError&) {
          return false;  // A crash is another fault than the wrong answer that is being shrunk.
        }
      });
  return found;
}

}  // namespace

SweepJob new_sweep(const Space& space, const SolversByPart& solvers, std::optional<Shard> shard) {
  SweepJob job({"sweep", scope_of(space)}, shard);
  for (std::size_t i = 0; const Part& part : parts_of(space)) {
    for (const Solver* solver : solvers[i]) require_takes(*solver, part);
    job.spaces.push_back(empty_result(part.shape, solvers[i++]));
  }
  return job;
}

void run_sweep(const Space& space, const SolversByPart& solvers, SweepJob& job,
               const JobOptions& options, Progress& progress) {
  // The first round of layouts is not timed, since solvers may build tables in it. It has one rank,
  // and so one worker.
  std::vector<int> workers_made(solvers.size());
  const auto make_worker = [&](std::size_t i) {
    const bool is_timed =
        std::atomic_ref(workers_made[i])++ > 0 || !parts_of(space)[i].has_layouts();
    return std::make_unique<SweepWorker>(parts_of(space)[i], solvers[i], job.spaces[i], is_timed);
  };
  run_job(space, job, make_worker, options, progress);

  for (std::size_t i = 0; i < solvers.size(); ++i) {
    for (std::size_t s = 0; s < solvers[i].size() && !parts_of(space)[i].is_exhaustive; ++s) {
      SolverResult& found = job.spaces[i].solvers[s];
      if (found.mismatches != 0 && !found.shrunk)
        found.shrunk = shrunk(found.counterexamples[0], *solvers[i][s], progress);
    }
  }
  if (options.checkpoint && !job.ok()) save_checkpoint(*options.checkpoint, job);
}

}  // namespace firenet
