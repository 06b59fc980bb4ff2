#include "commands/sweep/sweep.hpp"

#include <algorithm>
#include <atomic>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>
#include <firenet/sweep.hpp>

#include "base/text/numbers.hpp"
#include "boards/formats/draw.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/shrink.hpp"
#include "commands/sweep/comparer.hpp"
#include "core/masks.hpp"
#include "engine/job/code_check.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kSpotChecks = 1 << 20;

class SweepWorker final : public Worker {
 public:
  SweepWorker(const Part& part, const std::vector<ChosenSolver>& solvers, ShapeResult& total,
              bool& has_new_mismatches, bool is_timed)
      : comparer_(part, solvers, kSpotChecks),
        total_(total),
        has_new_mismatches_(has_new_mismatches),
        is_timed_(is_timed) {}

  void visit(const Batch& batch) override { comparer_.check(batch); }

  void hand_in() override {
    ShapeResult found = comparer_.take_result();
    if (!std::exchange(is_timed_, true)) {
      for (SolverResult& solver : found.solvers) solver.seconds = 0;
    }
    add_result(total_, found);
    if (!found.ok()) has_new_mismatches_ = true;
  }

 private:
  Comparer comparer_;
  ShapeResult& total_;
  bool& has_new_mismatches_;
  bool is_timed_;  // In this round.
};

std::vector<int> answers_by(const Solver& solver, const Batch& batch) {
  std::vector<int> answers(batch.size());
  batch.solve(solver, answers);
  return answers;
}

std::vector<Measure> users_solvers(const SweepRequest& request) {
  std::vector<Measure> code;
  for (const ChosenSolver& file : request.files) {
    if (file.solver->name() == kTableName) continue;
    code.push_back({file.solver->name(), "", [solver = file.solver](const Batch& batch) {
                      const std::vector<int> answers = answers_by(*solver, batch);
                      return Numbers(answers.begin(), answers.end());
                    }});
  }
  return code;
}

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

Sweep::Sweep(SweepRequest request, const Context& context)
    : request_(std::move(request)),
      job_({"sweep", scope_of(request_.space)}, request_.options.shard) {
  const std::vector<Part>& parts = parts_of(request_.space);
  for (const ChosenSolver& file : request_.files) {
    job_.identity.files[file.solver->name()] = file.fingerprint;
    const auto is_taken = [&](const Part& part) { return takes(*file.solver, part); };
    if (!parts.empty() && std::ranges::none_of(parts, is_taken))
      require_takes(*file.solver, parts.back());
  }
  const std::optional<Checkpoint>& checkpoint = request_.options.checkpoint;
  std::optional<SweepJob> saved = saved_job<SweepJob>(request_.options);
  if (saved) {
    job_.identity.question = saved->identity.question;  // stored_lineup() compares the solvers.
    checkpoint->require_same_job(*saved, job_);
  }
  lineup_ = saved ? stored_lineup(request_, *saved) : new_lineup(request_);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const ChosenSolver& chosen : lineup_.solvers[i]) require_takes(*chosen.solver, parts[i]);
    job_.spaces.push_back(empty_result(parts[i].shape, lineup_.solvers[i]));
  }
  require_feasible(job_, request_.options);
  add_code_checks(job_, request_.space, users_solvers(request_), request_.options,
                  context.progress);
  if (saved && lacks_code_checks(*saved)) check_by_findings(*saved, context.progress);
  if (saved) resume_job(job_, *saved, *checkpoint, context.remarks);
  std::ranges::for_each(lineup_.notes, context.remarks);
}

// A solver that was right must still be, and one that was wrong must give the same wrong answers.
void Sweep::check_by_findings(SweepJob& saved, const Progress& progress) const {
  const Checkpoint& checkpoint = request_.options.checkpoint.value();
  const VisitedBoards visited = visited_boards(saved, request_.space, checkpoint, progress);
  for (const auto& [part, batch] : visited.batches) {
    const std::vector<int> right = answers_by(find_solver("matching"), batch);
    for (std::size_t s = 0; const SolverResult& found : saved.spaces[part].solvers) {
      const Solver& solver = *lineup_.solvers[part][s++].solver;
      if (!saved.identity.files.contains(found.name)) continue;
      // The counterexample of a plug-in with bulk calls may be that of any of its functions.
      const auto comes_back = [&](const Mismatch& one) {
        return !found.functions.empty() || solver.solve(one.board) == one.actual;
      };
      if (found.mismatches == 0 ? answers_by(solver, batch) != right
                                : !std::ranges::all_of(found.counterexamples, comes_back))
        refuse_changed(checkpoint, found.name);
    }
  }
  saved.unconfirmed.clear();
  for (const Measure& filter : own_measures_of(saved.identity.scope.selection)) {
    if (!visited.are_all) saved.unconfirmed.insert(filter.name);
  }
}

void Sweep::announce_mismatches(const Remarks& remarks) {
  for (const ShapeResult& space : job_.spaces) {
    for (const SolverResult& solver : space.solvers) {
      if (solver.mismatches == 0 || !announced_.insert(solver.name).second) continue;
      remarks(note("{} is wrong on {}{}", solver.name, short_line(solver.counterexamples[0]),
                   request_.fails_fast ? "" : message("; <fail_fast> would stop here")));
    }
  }
}

void Sweep::run(const Context& context) {
  const std::vector<Part>& parts = parts_of(request_.space);
  const auto& solvers = lineup_.solvers;
  bool has_new_mismatches = !job_.ok();
  // The first of many small boards is not timed, since solvers may build tables for it. It has a
  // round to itself, and so one worker.
  std::vector<int> workers_made(solvers.size());
  const auto make_worker = [&](std::size_t i) {
    const bool has_many =
        parts[i].workload().are_small() && !parts[i].skips_ranks && job_.range_of(i).size() >= 4096;
    const bool is_timed = std::atomic_ref(workers_made[i])++ > 0 || !has_many;
    return std::make_unique<SweepWorker>(parts[i], solvers[i], job_.spaces[i], has_new_mismatches,
                                         is_timed);
  };

  const auto goes_on = [&] {
    if (!std::exchange(has_new_mismatches, false)) return true;
    announce_mismatches(context.remarks);
    context.progress.set_status(counted(job_.mismatches(), "mismatch", "mismatches"));
    return !request_.fails_fast;
  };
  run_job(request_.space, job_, make_worker, request_.options, context, goes_on);
  require_boards(job_);

  shrink_counterexamples(context.progress);
  if (request_.options.checkpoint && !job_.ok()) request_.options.checkpoint->save(job_);
}

void Sweep::shrink_counterexamples(const Progress& progress) {
  const std::vector<SolverResult> totals = job_.totals();
  for (std::size_t i = 0; i < job_.spaces.size(); ++i) {
    for (std::size_t s = 0; SolverResult & found : job_.spaces[i].solvers) {
      const Solver& solver = *lineup_.solvers[i][s++].solver;
      if (found.mismatches == 0 || found.shrunk || parts_of(request_.space)[i].is_exhaustive)
        continue;
      const Mismatch& smallest =
          std::ranges::find(totals, found.name, &SolverResult::name)->counterexamples[0];
      if (!request_.is_suite || found.counterexamples[0].board == smallest.board)
        found.shrunk = shrunk(found.counterexamples[0], solver, progress);
    }
  }
}

std::string to_string(const Mismatch& mismatch) { return draw_mismatch(mismatch); }

std::string to_string(const Counterexample& counterexample) {
  return draw_mismatch(
      {Board(counterexample.layout), counterexample.expected, counterexample.actual});
}

bool SweepResult::ok() const {
  return is_complete && std::ranges::all_of(shapes, &ShapeResult::ok);
}

bool SpaceReport::ok() const {
  return std::ranges::all_of(solvers, [](const auto& solver) { return solver.mismatches == 0; });
}

SweepResult sweep(const Space& space, const std::vector<const Solver*>& solvers,
                  const SweepProgress& progress, int threads) {
  SweepRequest request{
      .space = space, .adds = SweepRequest::Adds::nothing, .options = {.refuses_huge_jobs = false}};
  for (const Solver* solver : solvers) request.named.push_back({solver});
  Sweep running(std::move(request), {});
  Progress caller(nullptr, [&](std::uint64_t done) {
    if (progress && !progress(done, space.size())) throw Stopped();
  });
  const bool is_complete = until_stopped([&] { running.run({threads, caller}); });
  SweepResult result{running.job().spaces, is_complete};
  for (std::size_t i = 0; i < result.shapes.size(); ++i)
    result.shapes[i].ranks = running.job().visited[i].ranks;
  return result;
}

SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options) {
  require_layouts(shape);
  std::vector<Part> parts = parts_of(Space(shape, {.sample = options.sample}));
  for (Part& part : parts)
    part.is_exhaustive = true;  // This report has no place for a shrunk board.
  const ShapeResult found = sweep(joined(parts, ""), solvers, nullptr, options.threads).shapes[0];
  SpaceReport report{shape, found.boards, dense_answers(found)};
  for (const SolverResult& solver : found.solvers) {
    report.solvers.push_back({solver.name, solver.seconds, solver.mismatches});
    for (const auto& [board, expected, actual] : solver.counterexamples) {
      report.solvers.back().counterexamples.push_back({board.layout().value(), expected, actual});
    }
  }
  return report;
}

}  // namespace firenet
