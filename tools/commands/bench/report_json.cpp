// The JSON of Google Benchmark, so that its compare.py and other tools take it. The library
// describes the machine. It cannot give several solvers the same new boards, so it does not time
// them.
#include <cmath>
#include <numeric>
#include <sstream>

#include <benchmark/benchmark.h>

#include "base/text/json.hpp"
#include "commands/bench/bench.hpp"
#include "commands/bench/ratios.hpp"

namespace firenet::bench {
namespace {

#ifdef NDEBUG
constexpr const char* kBuildType = "release";
#else
constexpr const char* kBuildType = "debug";
#endif

Json machine_json(const Machine& context) {
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  benchmark::BenchmarkReporter::Context::executable_name = "firenet";
  reporter.ReportContext({});
  reporter.Finalize();
  Json json = Json::parse(text.str());
  json["context"].update(Json(context_fields(context)));
  // Reports are made to be published. The library's own build has no bearing on these times.
  json["context"].erase("host_name");
  json["context"]["library_build_type"] = kBuildType;
  return json;
}

std::vector<std::pair<const char*, double>> aggregates_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / (count - 1));
  return {{"mean", mean},
          {"median", median_of(values)},
          {"stddev", deviation},
          {"cv", deviation / mean}};
}

void add_entries(const Json& common, const Ranking& ranking, const Standing& standing, Json& list) {
  const auto add = [&](const Json& fields, double nanoseconds) {
    list.push_back(common);
    list.back().update(fields);
    list.back().update({{"real_time", nanoseconds}, {"cpu_time", nanoseconds}});
  };
  std::vector<double> times;
  std::vector<double> rates;
  for (std::size_t i = 0; i < ranking.timed.size(); ++i) {
    if (standing.has_times()) {
      times.push_back(1e9 * standing.seconds[i]);
      rates.push_back(1 / standing.seconds[i]);
      add({{"repetition_index", i},
           {"iterations", ranking.timed[i]},
           {"items_per_second", rates[i]}},
          times[i]);
    } else {
      // compare.py ignores an error, and would show this 0 as a gain. But it pairs only equal
      // units.
      add({{"repetition_index", i},
           {"iterations", 0},
           {"time_unit", "s"},
           {"error_occurred", true},
           {"error_message", standing.is_wrong() ? "wrong answer" : standing.loss}},
          0);
    }
  }
  if (!standing.has_times()) return;
  const auto of_rates = aggregates_of(rates);
  for (std::size_t i = 0; const auto& [name, time] : aggregates_of(times)) {
    const bool is_share = i + 1 == of_rates.size();
    add({{"name", common["name"].get<std::string>() + '_' + name},
         {"run_type", "aggregate"},
         {"aggregate_name", name},
         {"aggregate_unit", is_share ? "percentage" : "time"},
         {"iterations", times.size()},
         {"items_per_second", of_rates[i++].second}},
        time);
  }
}

}  // namespace

std::map<std::string, std::string> context_fields(const Machine& context) {
  return {{"firenet_version", context.version},
          {"cpu", context.cpu},
          {"compiler", context.compiler},
          {"vector_target", context.vector_target}};
}

std::string to_json(const Results& results) {
  Json json = machine_json(results.context);
  if (!results.plugins.empty()) json["context"]["plugins"] = results.plugins;
  for (int index = 0; const Ranking& ranking : results.rankings) {
    for (const std::string& solver : results.solvers) {
      const Standing* standing = ranking.standing_of(solver);
      if (standing == nullptr) continue;
      const std::string name = ranking.point.name + '/' + solver;
      Json common = {{"name", name},
                     {"family_index", index++},
                     {"per_family_instance_index", 0},
                     {"run_name", name},
                     {"run_type", "iteration"},
                     {"repetitions", ranking.timed.size()},
                     {"threads", 1},
                     {"time_unit", "ns"},
                     {"label", ranking.boards->description()},
                     {"boards_a_call", standing->boards_in_call},
                     {"boards_seen", ranking.boards_seen()},
                     {"boards_repeated", ranking.boards->are_repeated()}};
      if (standing->peak_bytes != 0) common["peak_bytes"] = standing->peak_bytes;
      if (const auto exponent = exponent_at(results, ranking, solver))
        common["exponent"] = *exponent;
      add_entries(common, ranking, *standing, json["benchmarks"]);
    }
  }
  json["calls"] = calling_lines(results);
  json["partial"] = results.unfinished != 0;
  json["ok"] = is_ok(results);
  if (results.baseline) json["baseline"] = *results.baseline;
  if (results.max_ratio) json["gate"] = gate_lines(results);
  if (const Means means = geometric_means(results); results.is_suite()) {
    json["geometric_means"] = {{"points", means.points}, {"ratios", Json::object()}};
    for (const auto& [solver, mean] : means.by_solver)
      json["geometric_means"]["ratios"][solver] = mean;
  }
  return firenet::to_text(json);
}

}  // namespace firenet::bench
