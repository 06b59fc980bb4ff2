// A solver as sweeps and benchmarks take it: built in, a table, or a user's own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "engine/plugin/fingerprint.hpp"

namespace firenet {

// A batch that a solver has answered, and whose answers are settled.
struct CheckedBatch {
  const Batch& batch;
  std::span<const std::uint8_t> answers;  // The right ones, if the boards are small.
  std::span<const std::size_t> wrong;     // The places at which the solver gave others.
  double share_to_check;                  // Of the layouts, by its other functions.
};

// What one function of a solver was given of that batch, and got wrong.
struct FunctionCheck {
  std::string name;
  std::uint64_t boards;
  std::uint64_t mismatches;
  // The places and answers of those that were not known to be wrong before.
  std::vector<std::pair<std::size_t, std::uint8_t>> newly_wrong = {};
};

// How a solver in another process is timed.
struct TimedCall {
  bool warms_up;          // On a neighbour of the first board.
  bool is_one_at_a_time;  // Even if it has a function for many boards.
};

struct ChosenSolver {
  const Solver* solver;
  bool exact = false;  // Known to be right, as only built-in solvers are.
  // Solvers with the same method cannot check each other.
  std::string method = solver->name();
  Fingerprint fingerprint = {};  // Of the file that it came from, if any.

  // For a solver with several functions for the same boards, of which a batch reaches only one.
  std::function<std::vector<FunctionCheck>(const CheckedBatch&)> check_functions = nullptr;
  // For one in another process: its seconds for a batch, as seen there, and its answers; and
  // whether it has a function for many such boards. After a restart, it remembers no board.
  std::function<double(const Batch&, TimedCall, std::span<int> answers)> time_in_host = nullptr;
  std::function<bool(const Workload&)> has_bulk_call = nullptr;
  std::function<void()> restart = nullptr;
  std::function<std::uint64_t()> peak_bytes = nullptr;  // Since it was last started.
  std::string built_with = {};                          // For a plug-in, its compiler and flags.
};

}  // namespace firenet
