// A sweep of a suite is one sweep over the parts of all its lines, from the smallest boards to the
// largest. Only its report knows the lines.
#pragma once

#include "commands/sweep/sweep.hpp"

namespace firenet {

class SweepSuite {
 public:
  // `tested` are the solvers that the user gave. Without any, the built-in ones test each other.
  SweepSuite(std::string name, std::vector<ChosenSolver> tested)
      : name_(std::move(name)), tested_(std::move(tested)) {}

  void add(const std::string& line, const Space& space);
  // The parts that a tested solver takes. Throws LimitError if one of them takes none.
  Space space() const;

  // What a solver has made of a line, or all solvers together.
  struct Tally {
    std::uint64_t boards = 0;
    std::uint64_t skipped = 0;  // Those past its limits. Of a filtered line, before the filter.
    bool is_finished = true;
    SolverResult found = {};
  };
  // `job` is a sweep of space().
  Tally tally(const SweepJob& job, const std::string& line,
              const std::optional<std::string>& solver) const;

  // Throws InputError if a filter has left no board to a line, or to a tested solver.
  void require_boards(const SweepJob& job) const;

  const std::string& name() const { return name_; }
  const std::vector<std::string>& lines() const { return lines_; }
  const std::vector<ChosenSolver>& tested() const { return tested_; }

 private:
  bool is_swept(const Part& part) const;

  std::string name_;
  std::vector<ChosenSolver> tested_;
  std::vector<std::string> lines_;
  std::multimap<int, std::pair<std::string, Part>> parts_;  // By their cells, each with its line.
};

struct SuiteReport {
  const SweepSuite& suite;
  SweepJob job;
  std::string failure = {};  // Of a plug-in that crashed or passed a limit, and so ended the sweep.

  bool ok() const { return job.ok() && job.is_finished(); }
};

std::string to_text(const SuiteReport& report);
Rows rows_of(const SuiteReport& report);
std::string to_json(const SuiteReport& report);

}  // namespace firenet
