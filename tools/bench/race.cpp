#include "bench/race.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plugin/plugin.hpp"
#include "space/random.hpp"

namespace firenet::bench {
namespace {

// One solver at one point. A failure of a plug-in loses that, and nothing else.
struct Entrant {
  Standing standing;
  std::optional<Timing> timing = std::nullopt;

  bool is_racing() const { return standing.loss.empty() && !standing.is_wrong(); }

  void time(const BoardSets::Slices& slices) {
    standing.seconds.push_back(timing.value().time(slices));
    standing.boards_in_call = std::max(standing.boards_in_call, timing->boards_in_call(slices));
  }

  void attempt(const Spelling& spelling, const std::function<void()>& step) {
    if (!is_racing()) return;
    try {
      step();
      standing.checked = timing.value().checked();
    } catch (const PluginFailure& failure) {
      standing.loss = failure.spelled(spelling);
      standing.has_timed_out = failure.has_timed_out;
    }
    if (!is_racing()) standing.seconds.clear();
  }
};

std::vector<Entrant*> in_mixed_order(std::vector<Entrant>& entrants, RandomStream& random) {
  std::vector<Entrant*> order;
  for (Entrant& entrant : entrants)
    order.insert(order.begin() + random.below(order.size() + 1), &entrant);
  return order;
}

// A time-out at a smaller point of the same curve would only come again.
std::string reason_to_skip(const std::string& solver, const Race& race,
                           const std::vector<Ranking>& rankings) {
  for (const Ranking& other : rankings) {
    const Standing* standing = other.standing_of(solver);
    if (standing != nullptr && standing->has_timed_out &&
        other.point.series() == race.point.series() &&
        other.boards->mean_cells() < race.boards->mean_cells())
      return fmt::format("the plug-in {} was skipped, after its time-out at {}", solver,
                         other.point.size);
  }
  return "";
}

Ranking run_race(const Race& race, const std::vector<Ranking>& so_far, const Spelling& spelling,
                 const std::function<void()>& after_step, const Progress& progress) {
  std::vector<Entrant> entrants;
  for (const ChosenSolver& chosen : race.solvers) {
    const std::string& name = chosen.solver->name();
    Entrant& entrant = entrants.emplace_back(
        Entrant{{.solver = name, .loss = reason_to_skip(name, race, so_far)}});
    if (chosen.restart) chosen.restart();  // An earlier point may have had the same boards.
    entrant.attempt(spelling, [&] { entrant.timing.emplace(race.boards, chosen, progress); });
    after_step();
  }

  Ranking ranking{race.point, race.boards};
  RandomStream random(0);
  for (int repetition = 0; repetition < race.boards->repetitions(); ++repetition) {
    const BoardSets::Slices slices = race.boards->repetition(repetition, progress);
    ranking.timed.push_back(boards_in(slices));
    for (Entrant* entrant : in_mixed_order(entrants, random)) {
      entrant->attempt(spelling, [&] { entrant->time(slices); });
      after_step();
    }
    if (std::ranges::none_of(entrants, &Entrant::is_racing)) continue;
    const AnswersBySlice answers = right_answers(slices);
    for (Entrant& entrant : entrants)
      entrant.attempt(spelling, [&] { entrant.timing->check(slices, answers); });
  }

  for (Entrant& entrant : entrants) {
    if (entrant.is_racing())
      entrant.standing.mean = mean_of(entrant.standing.seconds, ranking.timed);
    ranking.standings.push_back(entrant.standing);
  }
  std::ranges::stable_sort(ranking.standings, {}, [](const Standing& one) {
    return one.has_times() ? one.median() : HUGE_VAL;
  });
  return ranking;
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double mean_of(const std::vector<double>& seconds, const std::vector<std::uint64_t>& boards) {
  return std::inner_product(seconds.begin(), seconds.end(), boards.begin(), 0.0) /
         static_cast<double>(std::reduce(boards.begin(), boards.end()));
}

double Standing::median() const { return median_of(seconds); }

double Standing::spread() const {
  const double middle = median();
  std::vector<double> distances;
  for (const double one : seconds) distances.push_back(std::abs(one - middle));
  return median_of(distances) / middle;
}

std::uint64_t Ranking::boards_seen() const {
  return boards->different_among(std::reduce(timed.begin(), timed.end()));
}

const Standing* Ranking::standing_of(const std::string& solver) const {
  const auto found = std::ranges::find(standings, solver, &Standing::solver);
  return found == standings.end() ? nullptr : &*found;
}

Results run_races(const std::vector<Race>& races, const Spelling& spelling, Progress& progress) {
  Results results{{}, {}, {}, current_context(1)};
  std::uint64_t steps = 0;
  for (const Race& race : races) {
    results.rankings.push_back({race.point, race.boards});
    steps += race.solvers.size() * (1 + race.boards->repetitions());
    for (const ChosenSolver& chosen : race.solvers) {
      const std::string& name = chosen.solver->name();
      if (std::ranges::count(results.solvers, name) == 0) results.solvers.push_back(name);
      if (!chosen.built_with.empty()) results.plugins[name] = chosen.built_with;
    }
  }

  std::vector<std::size_t> smallest_first(races.size());
  std::iota(smallest_first.begin(), smallest_first.end(), 0);
  std::ranges::stable_sort(smallest_first, {},
                           [&](std::size_t i) { return races[i].boards->mean_cells(); });
  progress.start({"timing", "timings", steps});
  for (std::uint64_t done = 0; const std::size_t i : smallest_first)
    results.rankings[i] =
        run_race(races[i], results.rankings, spelling, [&] { progress.advance(++done); }, progress);
  return results;
}

}  // namespace firenet::bench
