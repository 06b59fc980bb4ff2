#include "bench/race.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "system/message.hpp"
#include "text/numbers.hpp"

namespace firenet::bench {
namespace {

constexpr double kSecondsOfRepetition = 0.04;
// Google Benchmark's compare.py wants nine for its U test.
constexpr double kRepetitions = 9;
constexpr double kSecondsOfAllRepetitions = 5;

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// Keeps the times of the repetitions by the name of their benchmark, beside the JSON.
class Collector final : public benchmark::JSONReporter {
 public:
  std::map<std::string, std::vector<double>> seconds;

  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> shown = runs;
    for (Run& run : shown) {
      // The library's own figure is that of this process, which only waits for a plug-in.
      run.cpu_accumulated_time = run.real_accumulated_time;
      run.run_name.repetitions.clear();  // A name is the same however often it was timed.
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      seconds[run.run_name.function_name].push_back(run.real_accumulated_time /
                                                    static_cast<double>(run.iterations));
    }
    JSONReporter::ReportRuns(shown);
  }
};

// A density is part of a name only where it is needed to tell points apart.
std::string benchmark_name(const std::vector<Race>& races, const Race& race,
                           const std::string& solver) {
  const Scope& scope = scope_of(race.boards->space());
  const auto has_density = [&](const Race& other) {
    return other.point.density == race.point.density;
  };
  const bool is_plain = race.point.family.empty() && std::ranges::all_of(races, has_density);
  return fmt::format(
      "{}/{}/{}", race.boards->are_in_runs() ? "runs" : "lone",
      is_plain ? describe_shapes(scope.shapes) : race.point.size + ", " + race.point.series(),
      solver);
}

// The flags also undo the library's environment variables that would hide a result from firenet.
void initialise() {
  static std::vector<std::string> flags;  // The library keeps a pointer to the first.
  flags = {"firenet",
           "--benchmark_enable_random_interleaving=true",
           "--benchmark_filter=.",
           "--benchmark_format=json",
           "--benchmark_color=false",
           "--benchmark_out=",
           "--benchmark_out_format=json",
           "--benchmark_list_tests=false",
           "--benchmark_report_aggregates_only=false",
           "--benchmark_display_aggregates_only=false"};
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

const Standing* Ranking::standing_of(const std::string& solver) const {
  const auto found = std::ranges::find(standings, solver, &Standing::solver);
  return found == standings.end() ? nullptr : &*found;
}

std::string Results::repetitions() const {
  std::set<std::size_t> counts;
  for (const Ranking& ranking : rankings) {
    for (const Standing& standing : ranking.standings) {
      if (!standing.is_wrong()) counts.insert(standing.seconds.size());
    }
  }
  if (counts.size() <= 1) return counted(counts.empty() ? 0 : *counts.begin(), "repetition");
  return fmt::format("{} to {} repetitions", *counts.begin(), *counts.rbegin());
}

Results run_races(const std::vector<Race>& races, std::optional<int> repetitions,
                  Progress& progress) {
  Results results{{}, {}, current_context(1), {}};
  std::size_t solvers = 0;
  for (const Race& race : races) solvers += race.solvers.size();
  progress.start({"checking", "solvers", solvers});

  std::deque<Timing> timings;
  std::uint64_t done = 0;
  std::uint64_t planned = 0;
  for (const Race& race : races) {
    Ranking& ranking = results.rankings.emplace_back(Ranking{race.point, race.boards, {}});
    for (const ChosenSolver& chosen : race.solvers) {
      const std::string& solver = chosen.solver->name();
      if (ranking.standing_of(solver) != nullptr)
        throw input_error("the solver {} is named twice", solver);
      if (std::ranges::count(results.solvers, solver) == 0) results.solvers.push_back(solver);
      const Timing& timing = timings.emplace_back(race.boards, chosen, progress);
      ranking.standings.push_back({solver, timing.checked()});
      const auto body = [&, &timing = timing](benchmark::State& state) {
        timing.run(state);
        progress.advance(++done);
      };
      const int times = repetitions.value_or(static_cast<int>(
          std::clamp(kSecondsOfAllRepetitions / timing.checked().seconds, 2.0, kRepetitions)));
      benchmark::RegisterBenchmark(benchmark_name(races, race, solver).c_str(), body)
          ->UseManualTime()
          ->MinTime(kSecondsOfRepetition)
          ->Repetitions(times);
      planned += times + 2;  // The library first tries how many iterations it needs.
      progress.advance(timings.size());
    }
  }

  initialise();
  std::ostringstream json;
  Collector collector;
  collector.SetOutputStream(&json);
  progress.start({"timing", "timings", planned});
  benchmark::RunSpecifiedBenchmarks(&collector);
  results.json = json.str();

  for (std::size_t i = 0; i < races.size(); ++i) {
    for (Standing& standing : results.rankings[i].standings) {
      standing.seconds = collector.seconds[benchmark_name(races, races[i], standing.solver)];
      std::ranges::sort(standing.seconds);
    }
    std::ranges::stable_sort(results.rankings[i].standings, {}, [](const Standing& one) {
      return one.is_wrong() ? HUGE_VAL : one.median();
    });
  }
  return results;
}

}  // namespace firenet::bench
