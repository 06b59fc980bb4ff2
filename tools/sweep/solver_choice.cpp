#include "sweep/solver_choice.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "core/cost.hpp"

namespace firenet {
namespace {

// What a default solver may cost on one thread, by rough_nanoseconds(): any, and a third.
constexpr double kAnySeconds = 2;
constexpr double kThirdSeconds = 60;

// A solver with no kernel for the runs of a shape is not worth hours.
constexpr double kNanosecondsOfKernel = 10;

double nanoseconds(const Solver& solver, const Part& part) {
  const Form form = part.source->form();
  return rough_nanoseconds(solver, {part.shape(), form != Form::boards, form == Form::run});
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

bool has_method(const std::vector<ChosenSolver>& contenders, std::string_view method) {
  return std::ranges::count(contenders, method, &ChosenSolver::method) != 0;
}

}  // namespace

ChosenSolver builtin_contender(const Solver& solver) {
  return {&solver, is_exact_builtin(solver.name())};
}

bool is_exact_builtin(std::string_view name) {
  return std::ranges::any_of(registry(), [&](const RegistryEntry& entry) {
    return entry.exact && entry.solver->name() == name;
  });
}

bool takes(const Solver& solver, const Part& part) {
  return solver.supports(part.shape()) &&
         (solver.limits().holes || !part.source->traits().has_holes);
}

void require_takes(const Solver& solver, const Part& part) {
  solver.require(part.shape());
  if (takes(solver, part)) return;
  throw LimitError(
      fmt::format("{} cannot take boards with holes; matching takes any board", solver.name()));
}

std::vector<ChosenSolver> default_contenders(const Part& part) {
  std::vector<const Solver*> chosen;
  for (const RegistryEntry& entry : exact_by_speed(part)) {
    const double seconds = nanoseconds(*entry.solver, part) * static_cast<double>(part.ranks) / 1e9;
    const bool suits_runs =
        part.source->form() == Form::run && part.shape().cells() <= entry.sweep_cells &&
        (seconds <= kThirdSeconds || nanoseconds(*entry.solver, part) <= kNanosecondsOfKernel);
    if (suits_runs || chosen.size() < 2 ||
        seconds <= (chosen.size() < 3 ? kThirdSeconds : kAnySeconds)) {
      chosen.push_back(entry.solver);
    }
  }
  std::vector<ChosenSolver> contenders;
  for (const RegistryEntry& entry : registry()) {
    if (std::ranges::count(chosen, entry.solver) != 0) contenders.push_back({entry.solver, true});
  }
  return contenders;
}

ChosenSolver fastest_other(const std::vector<ChosenSolver>& contenders, const Part& part) {
  const std::vector<RegistryEntry> entries = exact_by_speed(part);
  // Two solvers take any board, and the callers have at most one of them.
  const auto other = std::ranges::find_if(entries, [&](const RegistryEntry& entry) {
    return !has_method(contenders, entry.solver->name());
  });
  return {other->solver, true};
}

std::optional<ChosenSolver> missing_reference(const std::vector<ChosenSolver>& contenders,
                                              const Part& part) {
  const bool has_two_methods = std::ranges::any_of(
      contenders, [&](const ChosenSolver& one) { return one.method != contenders[0].method; });
  if (has_two_methods && std::ranges::any_of(contenders, &ChosenSolver::exact)) return std::nullopt;
  // Stored jobs name this one as their reference.
  const Solver& bitsliced = find_solver("bitsliced");
  if (takes(bitsliced, part) && !has_method(contenders, bitsliced.name())) {
    return ChosenSolver{&bitsliced, true};
  }
  return fastest_other(contenders, part);
}

bool are_defaults_of_release_1(const std::vector<std::string>& names, Shape shape) {
  constexpr std::pair<std::string_view, int> kMostCells[] = {
      {"naive", 16},     {"profile-dp", 25}, {"matching", 25},
      {"automaton", 64}, {"bitsliced", 64},  {"push-relabel", 20}};
  std::vector<std::string> defaults;
  for (const auto& [name, cells] : kMostCells) {
    if (shape.cells() <= cells) defaults.emplace_back(name);
  }
  return names == defaults;
}

}  // namespace firenet
