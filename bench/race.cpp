#include "bench/race.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <sstream>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

namespace firenet::bench {
namespace {

constexpr double kSecondsOfRepetition = 0.04;

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// Keeps the times of the repetitions by the name of their benchmark, beside the JSON.
class Collector final : public benchmark::JSONReporter {
 public:
  std::map<std::string, std::vector<double>> seconds;

  void ReportRuns(const std::vector<Run>& runs) override {
    JSONReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      seconds[run.run_name.function_name].push_back(run.real_accumulated_time /
                                                    static_cast<double>(run.iterations));
    }
  }
};

bool is_in_runs(const Space& space) {
  return std::ranges::all_of(parts_of(space),
                             [](const Part& part) { return part.form() == Form::run; });
}

std::string benchmark_name(const Race& race, const std::string& solver) {
  return fmt::format("{}/{}/{}", is_in_runs(race.space) ? "runs" : "lone",
                     describe_shapes(scope_of(race.space).shapes), solver);
}

void initialise(int repetitions) {
  static std::vector<std::string> flags;  // The library keeps a pointer to the first.
  flags = {"firenet", "--benchmark_enable_random_interleaving=true",
           fmt::format("--benchmark_repetitions={}", repetitions)};
  std::vector<char*> pointers;
  for (std::string& flag : flags) pointers.push_back(flag.data());
  auto count = static_cast<int>(pointers.size());
  benchmark::Initialize(&count, pointers.data());
  describe_machine();
}

}  // namespace

double Standing::median() const { return median_of(seconds); }

double Standing::spread() const {
  std::vector<double> distances;
  for (const double one : seconds) distances.push_back(std::abs(one - median()));
  return median_of(distances) / median();
}

std::vector<ChosenSolver> exact_solvers_of(const Space& space) {
  std::vector<ChosenSolver> solvers;
  for (const RegistryEntry& entry : registry()) {
    const auto is_taken = [&](const Part& part) { return takes(*entry.solver, part); };
    if (entry.exact && std::ranges::all_of(parts_of(space), is_taken))
      solvers.push_back({entry.solver, true});
  }
  return solvers;
}

Results run_races(const std::vector<Race>& races, int repetitions, Progress& progress) {
  Results results{{}, repetitions, current_context(1), {}};
  std::size_t solvers = 0;
  for (const Race& race : races) solvers += race.solvers.size();
  progress.start({"checking", "solvers", solvers});
  std::deque<Timing> timings;
  std::uint64_t done = 0;
  for (const Race& race : races) {
    Ranking& ranking = results.rankings.emplace_back(
        Ranking{race.space.description(), is_in_runs(race.space), {}});
    for (const TimedSolver& timed : race.solvers) {
      const std::string& solver = timed.chosen.solver->name();
      if (std::ranges::count(ranking.standings, solver, &Standing::solver) != 0) {
        throw InputError(fmt::format("the solver {} is named twice", solver));
      }
      Timing& timing = timings.emplace_back(race.space, timed);
      ranking.standings.push_back({solver, timing.boards(), timing.mismatch()});
      const auto body = [&, &timing = timing](benchmark::State& state) {
        timing.run(state);
        progress.advance(++done);
      };
      benchmark::RegisterBenchmark(benchmark_name(race, solver).c_str(), body)
          ->UseManualTime()
          ->MinTime(kSecondsOfRepetition);
      progress.advance(timings.size());
    }
  }

  initialise(repetitions);
  std::ostringstream json;
  Collector collector;
  collector.SetOutputStream(&json);
  progress.start({"timing", "timings", solvers * (repetitions + 2)});
  benchmark::RunSpecifiedBenchmarks(&collector);
  results.json = json.str();
  for (std::size_t i = 0; i < races.size(); ++i) {
    for (Standing& standing : results.rankings[i].standings) {
      standing.seconds = collector.seconds[benchmark_name(races[i], standing.solver)];
      std::ranges::sort(standing.seconds);
    }
    std::ranges::stable_sort(results.rankings[i].standings, {}, [](const Standing& one) {
      return one.mismatch ? HUGE_VAL : one.median();
    });
  }
  return results;
}

}  // namespace firenet::bench
