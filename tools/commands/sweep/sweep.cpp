#include <algorithm>

#include <firenet/sweep.hpp>

#include "boards/formats/draw.hpp"
#include "commands/sweep/run.hpp"
#include "core/masks.hpp"

namespace firenet {

std::string to_string(const Mismatch& mismatch) {
  return draw_mismatch(mismatch.board, mismatch.expected, mismatch.actual);
}

std::string to_string(const Counterexample& counterexample) {
  return draw_mismatch(Board(counterexample.layout), counterexample.expected,
                       counterexample.actual);
}

bool SweepResult::ok() const {
  return is_complete && std::ranges::all_of(shapes, &ShapeResult::ok);
}

bool SpaceReport::ok() const {
  return std::ranges::all_of(solvers, [](const auto& solver) { return solver.mismatches == 0; });
}

SweepResult sweep(const Space& space, const std::vector<const Solver*>& solvers,
                  const SweepProgress& progress, int threads) {
  SweepRequest request{.space = space,
                       .adds = SweepRequest::Adds::nothing,
                       .options = {.threads = threads, .refuses_huge_jobs = false}};
  for (const Solver* solver : solvers) request.named.push_back({solver});
  Sweep running(std::move(request), no_remarks, no_progress);
  Progress caller(nullptr, [&](std::uint64_t done) {
    if (progress && !progress(done, space.size())) throw Stopped();
  });
  const bool is_complete = until_stopped([&] { running.run(caller); });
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
