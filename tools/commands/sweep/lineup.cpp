#include "commands/sweep/lineup.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "base/text/numbers.hpp"

namespace firenet {
namespace {

using Names = std::set<std::string>;

using Adds = SweepRequest::Adds;

std::vector<ChosenSolver> asked_for(const SweepRequest& request, const Part& part) {
  std::vector<ChosenSolver> chosen = request.named;
  if (chosen.empty() && request.adds != Adds::nothing)
    chosen = request.adds == Adds::reference ? std::vector{fastest_other({}, part)}
                                             : default_solvers(part);
  for (const ChosenSolver& file : request.files) {
    if (!file.solver->limits().only_shape || takes(*file.solver, part)) chosen.push_back(file);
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
