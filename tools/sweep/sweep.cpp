#include <algorithm>

#include <firenet/error.hpp>
#include <firenet/sweep.hpp>

#include "formats/draw.hpp"
#include "sweep/run.hpp"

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
  const SolversByPart by_part(parts_of(space).size(), solvers);
  SweepJob report = new_sweep(space, by_part);
  Progress caller(nullptr, [&](std::uint64_t done) {
    if (progress && !progress(done, space.size())) throw Stopped();
  });
  const bool is_complete =
      until_stopped([&] { run_sweep(space, by_part, report, {threads}, caller); });
  for (std::size_t i = 0; i < report.spaces.size(); ++i)
    report.spaces[i].ranks = report.visited[i].ranks;
  return {std::move(report.spaces), is_complete};
}

SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options) {
  last_index(shape);
  std::vector<Part> parts = parts_of(Space(shape, {.sample = options.sample}));
  for (Part& part : parts)
    part.is_exhaustive = true;  // This report has no place for a shrunk board.
  const SweepResult result = sweep(joined(parts, ""), solvers, nullptr, options.threads);
  const ShapeResult found = parts.empty() ? empty_result(shape, solvers) : result.shapes[0];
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
