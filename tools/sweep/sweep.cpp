#include <firenet/sweep.hpp>

#include <algorithm>

#include <firenet/error.hpp>

#include "formats/draw.hpp"
#include "sweep/engine.hpp"
#include "sweep/solver_choice.hpp"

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
  const std::vector<Part>& parts = space.contents().parts;
  SweepResult result;
  for (const Part& part : parts) {
    for (const Solver* solver : solvers) require_takes(*solver, part);
    result.shapes.push_back(empty_result(part.shape(), solvers));
  }
  try {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      continue_sweep(result.shapes[i], parts[i], solvers, {0, parts[i].ranks}, threads, [&] {
        if (progress && !progress(parts[i].first + result.shapes[i].ranks, space.size()))
          throw Stopped();
      });
    }
    result.is_complete = true;
  } catch (const Stopped&) {
    result.is_complete = false;
  }
  return result;
}

SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options) {
  last_index(shape);
  ShapeResult found = empty_result(shape, solvers);
  const Space space(shape, {.sample = options.sample});
  for (Part part : space.contents().parts) {
    part.is_exhaustive = true;  // This report has no place for a shrunk board.
    continue_sweep(found, part, solvers, {0, part.ranks}, options.threads, [] {});
  }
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
