#include "commands/sweep/lineup.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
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
  return exact_by_cost({&part, 1}, [&](const Solver& solver) { return nanoseconds(solver, part); });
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

bool takes(const Solver& solver, std::span<const Part> parts) {
  return std::ranges::all_of(parts, [&](const Part& part) { return takes(solver, part); });
}

void require_takes(const Solver& solver, const Part& part) {
  solver.require(part.shape);
  if (takes(solver, part)) return;
  throw limit_error("{} cannot take boards with holes; matching takes any board", solver.name());
}

std::vector<RegistryEntry> exact_by_cost(std::span<const Part> parts,
                                         const std::function<double(const Solver&)>& cost_of) {
  std::vector<RegistryEntry> entries;
  for (const RegistryEntry& entry : registry()) {
    if (entry.exact && takes(*entry.solver, parts)) entries.push_back(entry);
  }
  std::ranges::stable_sort(entries, {},
                           [&](const RegistryEntry& entry) { return cost_of(*entry.solver); });
  return entries;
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

namespace {

using Names = std::set<std::string>;

using Adds = SweepRequest::Adds;

std::vector<ChosenSolver> asked_for(const SweepRequest& request, const Part& part) {
  std::vector<ChosenSolver> chosen = request.named;
  if (request.is_suite)
    std::erase_if(chosen, [&](const ChosenSolver& one) { return !takes(*one.solver, part); });
  if (chosen.empty() && request.adds != Adds::nothing)
    chosen = request.adds == Adds::reference ? std::vector{fastest_other({}, part)}
                                             : default_solvers(part);
  for (const ChosenSolver& file : request.files) {
    const bool may_skip = request.is_suite || file.solver->limits().only_shape;
    if (!may_skip || takes(*file.solver, part)) chosen.push_back(file);
  }
  return chosen;
}

// Names the solvers that could take the boards, and were not chosen.
void note_left_out(const std::vector<Part>& parts, Lineup& lineup) {
  std::vector<std::string> names;
  for (const RegistryEntry& entry : registry()) {
    std::size_t shapes = 0;
    for (std::size_t i = 0; i < parts.size() && entry.exact; ++i) {
      if (takes(*entry.solver, parts[i]) &&
          std::ranges::count(lineup.solvers[i], entry.solver, &ChosenSolver::solver) == 0)
        ++shapes;
    }
    if (shapes == 0) continue;
    names.push_back(entry.solver->name() +
                    (shapes < parts.size() ? " on " + counted(shapes, "shape") : ""));
  }
  if (names.empty()) return;
  lineup.notes.push_back(
      note("left out {} to save time; <solvers> chooses others", fmt::join(names, ", ")));
}

// Whether the named solvers are those of a stored part. A reference that firenet added comes last,
// and may be another than it would add today.
bool has_named_solvers(const SweepRequest& request, const Part& part, const ShapeResult& stored) {
  const std::vector<ChosenSolver> asked = asked_for(request, part);
  Names others;
  for (const SolverResult& solver : stored.solvers) others.insert(solver.name);
  for (const ChosenSolver& one : asked) {
    if (others.erase(one.solver->name()) == 0) return false;
  }
  const std::string& last = stored.solvers.back().name;
  return missing_reference(asked, part) ? others == Names{last} && is_exact_builtin(last)
                                        : others.empty();
}

}  // namespace

Lineup new_lineup(const SweepRequest& request) {
  Lineup lineup;
  Names added;
  for (const Part& part : parts_of(request.space)) {
    std::vector<ChosenSolver>& chosen = lineup.solvers.emplace_back(asked_for(request, part));
    if (request.adds == Adds::nothing) continue;
    if (const auto reference = missing_reference(chosen, part))
      added.insert(chosen.emplace_back(*reference).solver->name());
  }
  for (const std::string& name : added)
    lineup.notes.push_back(note("added {} as an independent reference", name));
  if (request.named.empty() && request.adds == Adds::defaults)
    note_left_out(parts_of(request.space), lineup);
  return lineup;
}

Lineup stored_lineup(const SweepRequest& request, const SweepJob& saved) {
  Lineup lineup;
  Names builtins;
  bool is_as_named = true;
  for (std::size_t i = 0; const Part& part : parts_of(request.space)) {
    const ShapeResult& stored = saved.spaces[i++];
    is_as_named =
        is_as_named && (request.named.empty() || has_named_solvers(request, part, stored));
    std::vector<ChosenSolver>& solvers = lineup.solvers.emplace_back();
    for (const SolverResult& solver : stored.solvers) {
      const auto file = std::ranges::find(
          request.files, solver.name, [](const ChosenSolver& one) { return one.solver->name(); });
      solvers.push_back(file != request.files.end() ? *file
                                                    : builtin_choice(find_solver(solver.name)));
      if (file == request.files.end()) builtins.insert(solver.name);
    }
  }
  if (!is_as_named) {
    request.options.checkpoint.value().refuse(Message::if_offered(
        message("it has <solvers='{}'>, which it keeps if that option is left out",
                fmt::join(builtins, ",")),
        message("it has the solvers {}", fmt::join(builtins, " and "))));
  }
  if (builtins.size() != request.named.size())
    lineup.notes.push_back(
        note("keeping the solvers of the checkpoint: {}", fmt::join(builtins, ", ")));
  return lineup;
}

}  // namespace firenet
