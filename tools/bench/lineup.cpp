#include "bench/lineup.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "core/cost.hpp"
#include "system/message.hpp"

namespace firenet::bench {
namespace {

// What a default solver may take for the boards of a race, by rough_nanoseconds(): any, and the
// second fastest.
constexpr double kAnySeconds = 0.3;
constexpr double kSecondSeconds = 3;

bool takes_all(const Solver& solver, const Race& race) {
  return std::ranges::all_of(parts_of(race.boards->space()),
                             [&](const Part& part) { return takes(solver, part); });
}

void require_takes_all(const Solver& solver, const Race& race) {
  for (const Part& part : parts_of(race.boards->space())) require_takes(solver, part);
}

void add_defaults(Race& race, std::set<std::string>& too_slow) {
  std::multimap<double, const Solver*> by_seconds;
  for (const RegistryEntry& entry : registry()) {
    if (!entry.exact || !takes_all(*entry.solver, race)) continue;
    double nanoseconds = 0;
    for (const auto& [part, batch] : race.boards->slices())
      nanoseconds +=
          rough_nanoseconds(*entry.solver, batch.workload()) * static_cast<double>(batch.size());
    by_seconds.emplace(nanoseconds / 1e9, entry.solver);
  }
  for (int place = 0; const auto& [seconds, solver] : by_seconds) {
    if (++place == 1 || seconds <= (place == 2 ? kSecondSeconds : kAnySeconds)) {
      race.solvers.push_back({solver, true});
    } else {
      too_slow.insert(solver->name());
    }
  }
}

}  // namespace

void line_up(std::vector<Race>& races, const std::vector<ChosenSolver>& given, bool adds_defaults,
             const Remarks& remarks) {
  std::vector<Remark> notes;
  for (const ChosenSolver& chosen : given) {
    const Solver& solver = *chosen.solver;
    std::size_t taken = 0;
    for (Race& race : races) {
      if (!takes_all(solver, race)) continue;
      race.solvers.push_back(chosen);
      ++taken;
    }
    if (taken == 0) require_takes_all(solver, races[0]);
    if (taken < races.size())
      notes.push_back(note("{} is timed only where it can be: it takes {}", solver.name(),
                           to_string(solver.limits())));
  }
  std::set<std::string> too_slow;
  for (Race& race : races) {
    if (adds_defaults) add_defaults(race, too_slow);
    if (race.solvers.empty()) require_takes_all(*given.at(0).solver, race);
  }
  if (!too_slow.empty())
    notes.push_back(note("too slow to be timed{} by default: {}; <solvers> takes any",
                         races.size() > 1 ? " on every space" : "", fmt::join(too_slow, ", ")));
  std::ranges::for_each(notes, remarks);
}

}  // namespace firenet::bench
