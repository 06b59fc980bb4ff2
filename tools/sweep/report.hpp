#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "job/report_json.hpp"
#include "sweep/result.hpp"

namespace firenet {

// The exact built-in solvers are no part of a sweep's identity, since every shard has its own
// reference. Its question is the flawed ones.
class SweepReport final : public JobReport {
 public:
  std::vector<ShapeResult> spaces;  // For each part.

  SweepReport() : JobReport({"sweep"}) {}
  using JobReport::JobReport;

  bool ok() const override;
  void add_findings(const JobReport& other) override;
  void write_findings(Json& json) const override;
  void read_findings(const Json& json) override;

  // Of any solver.
  std::optional<Board> smallest_counterexample() const;
  // The solvers that saw only some boards of a shape, because only some shards ran them.
  std::vector<std::string> partial_solvers() const;
};

// " in firenet_answer", for the functions of a plug-in that were wrong. Empty for other solvers.
std::string failed_functions(const SolverResult& solver);
// How often a solver is wrong, and its smallest counterexamples. Empty if it never is.
std::string mismatches_text(const SolverResult& solver, std::string_view noun);

std::string to_text(const SweepReport& report);
std::string to_csv(const SweepReport& report);

}  // namespace firenet
