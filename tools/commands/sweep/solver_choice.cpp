#include "commands/sweep/solver_choice.hpp"

#include <algorithm>

#include <firenet/registry.hpp>

#include "base/system/message.hpp"
#include "core/cost.hpp"

namespace firenet {
namespace {

// By rough_nanoseconds() on one thread: the time within which any solver joins a sweep by default,
// and the time within which a third one may.
constexpr double kAnySeconds = 2;
constexpr double kThirdSeconds = 60;
constexpr double kThirdShare = 3;  // Of the time of the first two.

// A solver with no kernel for the runs of a shape is not worth hours.
constexpr double kNanosecondsOfKernel = 10;

double nanoseconds(const Solver& solver, const Part& part) {
  return rough_nanoseconds(solver, part.workload());
}

std::vector<RegistryEntry> exact_by_speed(const Part& part) {
  std::vector<RegistryEntry> entries;
  for (const RegistryEntry& entry : registry()) {
    if (entry.exact && takes(*entry.solver, part)) entries.push_back(entry);
  }
  std::ranges::stable_sort(
      entries, {}, [&](const RegistryEntry& entry) { return nanoseconds(*entry.solver, part); });
  return entries;
}

bool has_method(const std::vector<ChosenSolver>& chosen, std::string_view method) {
  return std::ranges::count(chosen, method, &ChosenSolver::method) != 0;
}

}  // namespace

ChosenSolver builtin_choice(const Solver& solver) {
  return {&solver, is_exact_builtin(solver.name())};
}

bool is_exact_builtin(std::string_view name) {
  return std::ranges::any_of(registry(), [&](const RegistryEntry& entry) {
    return entry.exact && entry.solver->name() == name;
  });
}

bool takes(const Solver& solver, const Part& part) {
  return solver.supports(part.shape) && (solver.limits().holes || !part.has_holes);
}

void require_takes(const Solver& solver, const Part& part) {
  solver.require(part.shape);
  if (takes(solver, part)) return;
  throw limit_error("{} cannot take boards with holes; matching takes any board", solver.name());
}

std::vector<ChosenSolver> default_solvers(const Part& part) {
  std::vector<const Solver*> chosen;
  double seconds_so_far = 0;
  for (const RegistryEntry& entry : exact_by_speed(part)) {
    const double seconds = nanoseconds(*entry.solver, part) * static_cast<double>(part.ranks) / 1e9;
    const bool suits_runs =
        part.is_run && part.has_layouts() && part.shape.cells() <= entry.sweep_cells &&
        (seconds <= kThirdSeconds || nanoseconds(*entry.solver, part) <= kNanosecondsOfKernel);
    const bool is_cheap_third =
        chosen.size() == 2 && seconds <= std::min(kThirdSeconds, kThirdShare * seconds_so_far);
    if (suits_runs || chosen.size() < 2 || is_cheap_third || seconds <= kAnySeconds) {
      chosen.push_back(entry.solver);
      seconds_so_far += seconds;
    }
  }
  std::vector<ChosenSolver> in_order;
  for (const RegistryEntry& entry : registry()) {
    if (std::ranges::count(chosen, entry.solver) != 0) in_order.push_back({entry.solver, true});
  }
  return in_order;
}

ChosenSolver fastest_other(const std::vector<ChosenSolver>& chosen, const Part& part) {
  const std::vector<RegistryEntry> entries = exact_by_speed(part);
  // Two solvers take any board, and the callers have at most one of them.
  const auto other = std::ranges::find_if(entries, [&](const RegistryEntry& entry) {
    return !has_method(chosen, entry.solver->name());
  });
  return {other->solver, true};
}

std::optional<ChosenSolver> missing_reference(const std::vector<ChosenSolver>& chosen,
                                              const Part& part) {
  const bool has_two_methods = std::ranges::any_of(
      chosen, [&](const ChosenSolver& one) { return one.method != chosen[0].method; });
  if (has_two_methods && std::ranges::any_of(chosen, &ChosenSolver::exact)) return std::nullopt;
  // The fastest one, the automaton, fills the tables that it would have to check.
  const Solver& bitsliced = find_solver("bitsliced");
  if (takes(bitsliced, part) && !has_method(chosen, bitsliced.name())) {
    return ChosenSolver{&bitsliced, true};
  }
  return fastest_other(chosen, part);
}

}  // namespace firenet
