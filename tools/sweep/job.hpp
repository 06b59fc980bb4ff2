// A sweep as the command line asks for it: a space, chosen solvers, a shard, a checkpoint.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sweep/report.hpp"
#include "sweep/solver_choice.hpp"

namespace firenet {

struct SweepRequest {
  Space space;
  std::vector<ChosenSolver> named = {};  // None for the default ones.
  // They join the others. One that takes a single shape does so only there.
  std::vector<ChosenSolver> guests = {};
  // Without named solvers, the guests get only the fastest exact one for company.
  bool is_about_guests = false;
  int threads = 0;
  std::optional<Shard> shard = {};
  std::optional<std::string> checkpoint = {};
};

class SweepJob {
 public:
  // Chooses the solvers, refuses what cannot finish, and reads the checkpoint.
  explicit SweepJob(SweepRequest request);

  // Which solvers were left out or added, and where the job resumes.
  const std::vector<std::string>& notes() const { return notes_; }
  const Report& report() const { return report_; }

  // Sweeps what is left. However it ends, the checkpoint is saved.
  void run(Progress& progress);

 private:
  const std::vector<Part>& parts() const { return request_.space.contents().parts; }
  void choose_solvers(const Report* old_defaults);
  std::vector<ChosenSolver> contenders_of(const Part& part, std::vector<ChosenSolver> contenders);
  void note_left_out();
  void check_size() const;
  void resume(Report saved);
  void note(const std::string& text);
  void save() const;

  SweepRequest request_;
  std::vector<std::vector<const Solver*>> solvers_;  // For each part.
  std::vector<std::string> notes_;
  Report report_;
};

}  // namespace firenet
