#include "commands/bench/lineup.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "base/system/message.hpp"

namespace firenet::bench {
namespace {

// What a default solver may take for the boards of a race, by rough_nanoseconds(): any, and the
// second fastest.
constexpr double kAnySeconds = 0.3;
constexpr double kSecondSeconds = 3;

void require_takes_all(const Solver& solver, const Race& race) {
  for (const Part& part : parts_of(race.boards->space())) require_takes(solver, part);
}

// Under a gate, a plug-in also enters the races of the baseline that it cannot take, and loses
// them. Returns whether it races everywhere.
bool add_to_races(const ChosenSolver& chosen, const Solver* gate_baseline, std::span<Race> races) {
  std::size_t entered = 0;
  for (Race& race : races) {
    if (!race.is_taken_by(*chosen.solver) &&
        (gate_baseline == nullptr || !race.is_taken_by(*gate_baseline)))
      continue;
    race.solvers.push_back(chosen);
    ++entered;
  }
  if (entered == 0) require_takes_all(*chosen.solver, races[0]);
  return entered == races.size();
}

void add_defaults(std::span<Race> races, std::set<std::string>& left_out) {
  std::multimap<double, const Solver*> by_seconds;
  for (const RegistryEntry& entry : registry()) {
    const auto takes_race = [&](const Race& race) { return race.is_taken_by(*entry.solver); };
    if (!entry.exact || std::ranges::none_of(races, takes_race)) continue;
    if (!std::ranges::all_of(races, takes_race)) {
      left_out.insert(entry.solver->name());
      continue;
    }
    double seconds = 0;
    for (const Race& race : races) seconds += race.boards->rough_seconds(*entry.solver);
    by_seconds.emplace(seconds, entry.solver);
  }
  for (int place = 0; const auto& [seconds, solver] : by_seconds) {
    if (++place == 1 || seconds <= (place == 2 ? kSecondSeconds : kAnySeconds)) {
      for (Race& race : races) {
        if (!race.has(solver->name())) race.solvers.push_back({solver, true});
      }
    } else {
      left_out.insert(solver->name());
    }
  }
}

}  // namespace

void line_up(std::vector<Race>& races, const std::vector<ChosenSolver>& given, bool adds_defaults,
             const Rules& rules, const Remarks& remarks) {
  const Solver* baseline = nullptr;
  for (const ChosenSolver& chosen : given) {
    if (chosen.solver->name() == rules.baseline) baseline = chosen.solver;
  }
  std::vector<Remark> notes;
  for (const ChosenSolver& chosen : given) {
    const Solver& solver = *chosen.solver;
    if (std::ranges::count(given, &solver, &ChosenSolver::solver) > 1)
      throw input_error("the solver {} is named twice", solver.name());
    if (!add_to_races(chosen, rules.judge(chosen) ? baseline : nullptr, races))
      notes.push_back(note("{} is timed only where it can be: it takes {}", solver.name(),
                           to_string(solver.limits())));
  }
  const bool is_suite = !races[0].point.line.empty();
  std::set<std::string> left_out;
  for (std::size_t i = 0, each = is_suite ? races.size() : 1; adds_defaults && i < races.size();
       i += each)
    add_defaults(std::span(races).subspan(i, each), left_out);
  for (const Race& race : races) {
    if (race.solvers.empty() && !is_suite) require_takes_all(*given.at(0).solver, race);
  }
  for (const ChosenSolver& chosen : given) left_out.erase(chosen.solver->name());
  if (!left_out.empty()) {
    notes.push_back(note("{} by default: {}; <solvers> takes any",
                         is_suite ? "too slow or too limited for the whole suite, and so not timed"
                         : races.size() > 1 ? "too slow to be timed on every space"
                                            : "too slow to be timed",
                         fmt::join(left_out, ", ")));
  }
  std::ranges::for_each(notes, remarks);
}

}  // namespace firenet::bench
