#include "bench/ratios.hpp"

#include <algorithm>
#include <cmath>

namespace firenet::bench {
namespace {

bool has_finished(const Ranking& ranking, const std::string& solver) {
  const Standing* standing = ranking.standing_of(solver);
  return standing != nullptr && standing->has_times();
}

}  // namespace

std::optional<double> ratio_of(const Standing& standing, const Ranking& ranking,
                               const Results& results) {
  const std::string& reference = results.baseline ? *results.baseline : ranking.standings[0].solver;
  if (!standing.has_times() || !has_finished(ranking, reference)) return std::nullopt;
  return standing.median() / ranking.standing_of(reference)->median();
}

Means geometric_means(const Results& results) {
  std::vector<std::string> solvers = results.solvers;
  std::erase_if(solvers, [&](const std::string& solver) {
    const auto is_wrong = [&](const Ranking& ranking) {
      return ranking.standing_of(solver) != nullptr && ranking.standing_of(solver)->is_wrong();
    };
    return std::ranges::any_of(results.rankings, is_wrong) ||
           std::ranges::none_of(results.rankings,
                                [&](const Ranking& one) { return has_finished(one, solver); });
  });
  Means means;
  if (solvers.empty() || (results.baseline && std::ranges::count(solvers, *results.baseline) == 0))
    return means;

  std::vector<double> sums(solvers.size());
  for (const Ranking& ranking : results.rankings) {
    if (!std::ranges::all_of(solvers,
                             [&](const std::string& one) { return has_finished(ranking, one); }))
      continue;
    const auto seconds_of = [&](const std::string& solver) {
      return ranking.standing_of(solver)->median();
    };
    const double reference =
        seconds_of(results.baseline.value_or(std::ranges::min(solvers, {}, seconds_of)));
    for (std::size_t i = 0; i < solvers.size(); ++i)
      sums[i] += std::log(seconds_of(solvers[i]) / reference);
    ++means.points;
  }
  for (std::size_t i = 0; i < solvers.size() && means.points > 0; ++i)
    means.by_solver.emplace_back(solvers[i], std::exp(sums[i] / static_cast<double>(means.points)));
  std::ranges::stable_sort(means.by_solver, {}, &std::pair<std::string, double>::second);
  return means;
}

std::vector<Slowdown> slowdowns(const Results& results) {
  std::vector<Slowdown> found;
  if (!results.max_ratio) return found;
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& standing : ranking.standings) {
      const std::optional<double> ratio = ratio_of(standing, ranking, results);
      if (!results.plugins.contains(standing.solver) || standing.solver == results.baseline ||
          ratio <= results.max_ratio)
        continue;
      const std::vector<double>& baseline = ranking.standing_of(results.baseline.value())->seconds;
      std::size_t above = 0;
      for (std::size_t i = 0; i < baseline.size(); ++i)
        above += standing.seconds[i] > *results.max_ratio * baseline[i] ? 1 : 0;
      if (4 * above >= 3 * baseline.size()) found.push_back({&ranking, standing.solver, *ratio});
    }
  }
  return found;
}

bool is_ok(const Results& results) {
  const auto is_whole = [](const Ranking& ranking) {
    return std::ranges::all_of(ranking.standings, &Standing::has_times);
  };
  return std::ranges::all_of(results.rankings, is_whole) && slowdowns(results).empty();
}

}  // namespace firenet::bench
