#include "commands/bench/bench.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <regex.h>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "base/system/message.hpp"
#include "boards/space/random.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::bench {
namespace {

// A point that is still in doubt after these fails the gate.
constexpr int kMostPasses = 15;

// One solver at one point. A failure of a plug-in loses that, and nothing else.
struct Entrant {
  const ChosenSolver* chosen;
  Standing standing;
  std::optional<Timing> timing = std::nullopt;
  Passes passes = {};

  bool is_racing() const { return standing.loss.empty() && !standing.is_wrong(); }

  void time(const BoardSets::Slices& slices) {
    passes.back().push_back(timing.value().time(slices));
    standing.boards_in_call = std::max(standing.boards_in_call, timing->boards_in_call(slices));
  }

  void attempt(const Spelling& spelling, const std::function<void()>& step) {
    if (!is_racing()) return;
    try {
      step();
      standing.checked = timing.value().checked();
      if (chosen->peak_bytes)
        standing.peak_bytes = std::max(standing.peak_bytes, chosen->peak_bytes());
    } catch (const PluginFailure& failure) {
      standing.loss = failure.spelled(spelling);
      standing.has_timed_out = failure.has_timed_out;
    }
  }
};

std::vector<Entrant*> in_mixed_order(const std::vector<Entrant*>& entrants, RandomStream& random) {
  std::vector<Entrant*> order;
  for (Entrant* entrant : entrants)
    order.insert(order.begin() + random.below(order.size() + 1), entrant);
  return order;
}

// Only a gate enters a solver that cannot take the boards. A time-out at a smaller point of the
// same curve would only come again.
std::string reason_to_skip(const Solver& entered, const Race& race,
                           const std::vector<Ranking>& rankings) {
  const std::string& solver = entered.name();
  if (!race.is_taken_by(entered))
    return fmt::format("the baseline takes these boards, but {} takes only {}", solver,
                       to_string(entered.limits()));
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

// The timings of one point.
class RaceRunner {
 public:
  RaceRunner(const Race& race, const Rules& rules, const Spelling& spelling,
             std::function<void()> after_step, const Progress& progress)
      : race_(race),
        rules_(rules),
        spelling_(spelling),
        after_step_(std::move(after_step)),
        progress_(progress),
        ranking_{race.point, race.boards} {}

  Ranking run(const std::vector<Ranking>& so_far) {
    std::vector<Entrant*> all;
    for (const ChosenSolver& chosen : race_.solvers)
      all.push_back(&enter(chosen, reason_to_skip(*chosen.solver, race_, so_far)));
    run_pass(all);
    while (is_in_doubt() && ranking_.passes < kMostPasses) time_twice_more();

    for (Entrant& entrant : entrants_) {
      Standing& standing = ranking_.standings.emplace_back(entrant.standing);
      if (!entrant.is_racing()) continue;
      standing.seconds = settled_times(entrant.passes);
      standing.mean = mean_of(standing.seconds, ranking_.timed);
      standing.comparison = comparison_of(entrant);
    }
    std::ranges::stable_sort(ranking_.standings, {}, [](const Standing& one) {
      return one.has_times() ? one.median() : HUGE_VAL;
    });
    return ranking_;
  }

 private:
  Entrant& enter(const ChosenSolver& chosen, const std::string& loss) {
    Entrant& entrant =
        entrants_.emplace_back(Entrant{&chosen, {.solver = chosen.solver->name(), .loss = loss}});
    if (entrant.standing.solver == rules_.baseline) baseline_ = &entrant;
    if (chosen.restart) chosen.restart();  // An earlier point may have had the same boards.
    entrant.attempt(spelling_, [&] { entrant.timing.emplace(race_.boards, chosen, progress_); });
    after_step_();
    return entrant;
  }

  void run_pass(const std::vector<Entrant*>& entrants) {
    for (Entrant* entrant : entrants) entrant->passes.emplace_back();
    ranking_.timed.clear();
    for (int repetition = 0; repetition < race_.boards->repetitions(); ++repetition) {
      const BoardSets::Slices slices = race_.boards->repetition(repetition, progress_);
      ranking_.timed.push_back(boards_in(slices));
      for (Entrant* entrant : in_mixed_order(entrants, random_)) {
        entrant->attempt(spelling_, [&] { entrant->time(slices); });
        if (ranking_.passes == 1) after_step_();
        progress_.check();
      }
      if (std::ranges::none_of(entrants, &Entrant::is_racing)) continue;
      const AnswersBySlice answers = right_answers(slices);
      for (Entrant* entrant : entrants)
        entrant->attempt(spelling_, [&] { entrant->timing->check(slices, answers); });
    }
  }

  // Each pass has fresh processes, so that a plug-in remembers no board.
  void time_twice_more() {
    std::vector<Entrant*> compared = {baseline_};
    for (Entrant& entrant : entrants_) {
      if (rules_.judge(*entrant.chosen)) compared.push_back(&entrant);
    }
    for (int i = 0; i < 2; ++i) {
      ++ranking_.passes;
      for (const Entrant* entrant : compared) {
        if (entrant->chosen->restart) entrant->chosen->restart();
      }
      run_pass(compared);
    }
  }

  std::optional<Comparison> comparison_of(const Entrant& entrant) const {
    if (!rules_.judge(*entrant.chosen) || !entrant.is_racing() || baseline_ == nullptr ||
        !baseline_->is_racing())
      return std::nullopt;
    return compare(entrant.passes, baseline_->passes, ranking_.timed, rules_.max_ratio.value());
  }

  bool is_in_doubt() const {
    return std::ranges::any_of(entrants_, [&](const Entrant& entrant) {
      const std::optional<Comparison> comparison = comparison_of(entrant);
      return comparison && comparison->finding == Comparison::Finding::in_doubt;
    });
  }

  const Race& race_;
  const Rules& rules_;
  const Spelling& spelling_;
  std::function<void()> after_step_;
  const Progress& progress_;
  Ranking ranking_;
  std::deque<Entrant> entrants_;
  Entrant* baseline_ = nullptr;  // If it races here.
  RandomStream random_{0};
};

}  // namespace

std::string listed(std::vector<std::string> words) {
  std::erase(words, "");
  return fmt::format("{}", fmt::join(words.begin(), std::unique(words.begin(), words.end()), ", "));
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double mean_of(const std::vector<double>& seconds, const std::vector<std::uint64_t>& boards) {
  return std::inner_product(seconds.begin(), seconds.end(), boards.begin(), 0.0) /
         static_cast<double>(std::reduce(boards.begin(), boards.end()));
}

bool Race::is_taken_by(const Solver& solver) const {
  return takes(solver, parts_of(boards->space()));
}

bool Race::has(const std::string& solver) const {
  return std::ranges::any_of(solvers,
                             [&](const ChosenSolver& one) { return one.solver->name() == solver; });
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

Results run_races(const std::vector<Race>& races, const Rules& rules, const Spelling& spelling,
                  Progress& progress) {
  Results results{rules};
  std::uint64_t steps = 0;
  for (const Race& race : races) {
    results.rankings.push_back({race.point, race.boards});
    results.defaults.insert(race.defaults.begin(), race.defaults.end());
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
  std::uint64_t done = 0;
  const auto after_step = [&] { progress.advance(++done); };
  try {
    for (const std::size_t i : smallest_first)
      results.rankings[i] =
          RaceRunner(races[i], rules, spelling, after_step, progress).run(results.rankings);
  } catch (const Stopped& stop) {
    results.unfinished =
        std::erase_if(results.rankings, [](const Ranking& one) { return one.timed.empty(); });
    if (results.rankings.empty()) throw;
    results.stop = stop;
  }
  return results;
}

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

void add_defaults(Race& race, std::set<std::string>& left_out) {
  const auto seconds_of = [&](const Solver& solver) { return race.boards->rough_seconds(solver); };
  for (int place = 0;
       const RegistryEntry& entry : exact_by_cost(parts_of(race.boards->space()), seconds_of)) {
    const Solver& solver = *entry.solver;
    if (++place > 1 && seconds_of(solver) > (place == 2 ? kSecondSeconds : kAnySeconds)) {
      left_out.insert(solver.name());
    } else if (!race.has(solver.name())) {
      race.solvers.push_back({&solver, true});
      race.defaults.insert(solver.name());
    }
  }
}

// Outside a suite, a density is part of a name only if it is needed to tell points apart.
std::string name_of(const Race& race, const std::vector<Race>& all) {
  const Point& point = race.point;
  const std::string in_full = listed({point.size, point.kind()});
  if (!point.line.empty()) return point.line + '/' + in_full;
  const auto has_density = [&](const Race& other) { return other.point.density == point.density; };
  const bool is_plain = point.family.empty() && std::ranges::all_of(all, has_density);
  return fmt::format("{}/{}", race.boards->name_of_manner(),
                     is_plain ? describe_shapes(scope_of(race.boards->space()).shapes) : in_full);
}

// As in Google Benchmark: an extended regular expression, which a - before it negates.
std::function<bool(const std::string&)> matcher_of(const std::string& filter) {
  const bool is_negated = filter.starts_with('-');
  const std::string pattern = filter == "all" ? "" : filter.substr(is_negated ? 1 : 0);
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    throw input_error("--benchmark_filter needs a regular expression, and '{}' is none", filter);
  const std::shared_ptr<regex_t> regex(new regex_t(compiled), [](regex_t* last) {
    regfree(last);
    delete last;
  });
  return [=](const std::string& name) {
    return (regexec(regex.get(), name.c_str(), 0, nullptr, 0) == 0) != is_negated;
  };
}

// The baseline stays wherever another solver does, or that would have no ratio.
void apply_filter(std::vector<Race>& races, const Rules& rules) {
  const auto matches = matcher_of(rules.filter.value());
  const auto entered =
      std::ranges::find_if(races, [](const Race& race) { return !race.solvers.empty(); });
  const std::string example = entered->point.name + '/' + entered->solvers[0].solver->name();
  bool gate_compares = false;
  for (Race& race : races) {
    const auto is_kept = [&](const ChosenSolver& one) {
      return matches(race.point.name + '/' + one.solver->name());
    };
    if (std::ranges::none_of(race.solvers, is_kept)) race.solvers.clear();
    const bool has_baseline = rules.baseline && race.has(*rules.baseline);
    std::erase_if(race.solvers, [&](const ChosenSolver& one) {
      const bool is_needless = rules.judge(one) && !has_baseline;
      return is_needless || (!is_kept(one) && one.solver->name() != rules.baseline);
    });
    gate_compares |= std::ranges::any_of(race.solvers, std::bind_front(&Rules::judge, rules));
  }
  std::erase_if(races, [](const Race& race) { return race.solvers.empty(); });
  if (races.empty() || (rules.max_ratio && !gate_compares)) {
    throw input_error("--benchmark_filter '{}' matches nothing to {}; a name is like '{}'",
                      *rules.filter, rules.max_ratio ? "compare with the baseline" : "time",
                      example);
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
  std::set<std::string> left_out;
  for (Race& race : races) {
    race.point.name = name_of(race, races);
    if (adds_defaults) add_defaults(race, left_out);
    if (race.solvers.empty() && race.point.line.empty())
      require_takes_all(*given.at(0).solver, race);
  }
  for (const ChosenSolver& chosen : given) left_out.erase(chosen.solver->name());
  if (!left_out.empty()) {
    notes.push_back(note("too slow to be timed{} by default: {}; <solvers> can name them",
                         races.size() > 1 ? " on every space" : "", fmt::join(left_out, ", ")));
  }
  if (rules.filter) apply_filter(races, rules);
  std::ranges::for_each(notes, remarks);
}

}  // namespace firenet::bench
