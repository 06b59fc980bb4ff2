// A sweep as the command line asks for it: several shapes, chosen solvers, a shard, a checkpoint.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sweep/report.hpp"

namespace firenet {

class Table;

struct SweepRequest {
  std::vector<Shape> shapes;
  std::vector<const Solver*> solvers;  // None for the default ones.
  const Table* table = nullptr;        // Joins the solvers on its own shape.
  SweepOptions options;
  std::optional<Shard> shard;
  std::optional<std::string> checkpoint;
};

class SweepJob {
 public:
  // Chooses the solvers, refuses what cannot finish, and reads the checkpoint.
  explicit SweepJob(SweepRequest request);

  // Which solvers were left out or added, and where the job resumes.
  const std::vector<std::string>& notes() const { return notes_; }
  const Report& report() const { return report_; }

  // Sweeps what is left. `after_round` may throw to stop; the checkpoint is saved then too.
  void run(const std::function<void()>& after_round);

 private:
  std::vector<const Solver*> choose_solvers(Shape shape);
  void check_size() const;
  void note(const std::string& text);
  void save() const;

  SweepRequest request_;
  std::vector<std::vector<const Solver*>> solvers_;  // For each shape.
  std::vector<std::string> notes_;
  Report report_;
};

}  // namespace firenet
