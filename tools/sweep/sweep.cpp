#include <firenet/sweep.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "io/draw.hpp"
#include "sweep/engine.hpp"

namespace firenet {

std::string to_string(const Counterexample& counterexample) {
  const Board board(counterexample.layout);
  return fmt::format("  {} (index {}): the answer is {}, not {}\n{}", on_one_line(board),
                     counterexample.layout.index(), counterexample.expected, counterexample.actual,
                     draw_beside_best(board));
}

bool SpaceReport::ok() const {
  return std::ranges::all_of(solvers, [](const auto& solver) { return solver.mismatches == 0; });
}

std::uint64_t sweep_size(Shape shape, const std::optional<Sample>& sample) {
  const std::uint64_t last = last_index(shape);
  if (sample ? sample->size < kSweepLimit : last < kSweepLimit - 1) {
    return sample ? sample->size : last + 1;
  }
  if (sample) throw LimitError("a sample must have fewer than 2^53 layouts");
  throw LimitError(fmt::format(
      "{} has 2^{} layouts, and no sweep reaches 2^53; check a part with --sample N, or count the "
      "answers with 'firenet census'",
      to_string(shape), shape.cells()));
}

SpaceReport empty_report(Shape shape, const std::vector<const Solver*>& solvers) {
  if (solvers.size() < 2) throw InputError("a sweep needs at least two solvers to compare");
  SpaceReport report{shape};
  for (const Solver* solver : solvers) {
    solver->require(shape);
    if (std::ranges::count(report.solvers, solver->name(), &SolverReport::name) != 0) {
      throw InputError(fmt::format("the solver {} is named twice", solver->name()));
    }
    report.solvers.push_back({solver->name()});
  }
  return report;
}

SpaceReport sweep(Shape shape, const std::vector<const Solver*>& solvers,
                  const SweepOptions& options) {
  SpaceReport report = empty_report(shape, solvers);
  continue_sweep(report, solvers, {0, sweep_size(shape, options.sample)}, options, [] {});
  return report;
}

}  // namespace firenet
