#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <firenet/sweep.hpp>

#include "engine/job/stored.hpp"
#include "engine/plugin/chosen_solver.hpp"

namespace firenet {

// Adding up what sweeps of different boards found. The order of adding does not matter.

// A result of no boards. Throws InputError unless there are two solvers or more, with different
// names.
ShapeResult empty_result(Shape shape, const std::vector<ChosenSolver>& solvers);

// Whether keep_if_small() could keep this board.
bool is_among_smallest(const std::vector<Mismatch>& smallest, const Board& board);
// Adds the candidate to a sorted list if it is among the three smallest.
void keep_if_small(std::vector<Mismatch>& smallest, Mismatch candidate);

// answers[k] boards have the answer k, up to the largest.
std::vector<std::uint64_t> dense_answers(const ShapeResult& result);

void add_result(SolverResult& total, const SolverResult& part);
// Solvers are matched by name, and those that the total lacks join it.
void add_result(ShapeResult& total, const ShapeResult& part);

// It has the boards that the solver saw, unless they are these.
Json json_of(const SolverResult& solver, std::optional<std::uint64_t> boards);

// Of its built-in solvers, only the flawed ones are part of a sweep's identity. The exact ones may
// differ between shards, since each shard has a reference of its own.
class SweepJob final : public Job {
 public:
  std::vector<ShapeResult> spaces;  // For each part.

  SweepJob() : Job({"sweep"}) {}
  using Job::Job;

  const char* stage_name() const override { return "sweeping"; }
  bool ok() const override;
  void add_findings(const Job& other) override;
  void write_findings(Json& json) const override;
  void read_findings(const Json& json) override;

  // Each solver's results over all the shapes that it took.
  std::vector<SolverResult> totals() const;
  // coverage(), and then each file or function of a plug-in that saw only some of those boards.
  std::string coverage_by_solver() const;
  // Of all solvers together. The three smallest include the shrunk ones.
  std::uint64_t mismatches() const;
  std::vector<Mismatch> smallest_mismatches() const;
  // The smallest of those that a report shows first for each solver: the shrunk one, if there is
  // one.
  std::optional<Board> smallest_counterexample() const;
  // The solvers that saw only some boards of a shape, because only some shards ran them.
  std::vector<std::string> partial_solvers() const;
};

}  // namespace firenet
