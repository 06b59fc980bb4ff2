#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands/sweep/findings.hpp"
#include "engine/job/stored.hpp"

namespace firenet {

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
