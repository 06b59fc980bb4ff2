#include "commands/bench/ratios.hpp"

#include <algorithm>
#include <cmath>

namespace firenet::bench {
namespace {

bool has_finished(const Ranking& ranking, const std::string& solver) {
  const Standing* standing = ranking.standing_of(solver);
  return standing != nullptr && standing->has_times();
}

double time_of(const Standing& standing, const Rules& rules) {
  return rules.max_ratio ? standing.mean : standing.median();
}

}  // namespace

std::optional<double> ratio_of(const Standing& standing, const Ranking& ranking,
                               const Results& results) {
  const std::string& reference = results.baseline ? *results.baseline : ranking.standings[0].solver;
  if (!standing.has_times() || !has_finished(ranking, reference)) return std::nullopt;
  return time_of(standing, results) / time_of(*ranking.standing_of(reference), results);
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
      return time_of(*ranking.standing_of(solver), results);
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

bool is_ok(const Results& results) {
  const auto has_passed = [](const Standing& one) {
    return one.has_times() &&
           (!one.comparison || one.comparison->finding == Comparison::Finding::within);
  };
  return results.unfinished == 0 &&
         std::ranges::all_of(results.rankings, [&](const Ranking& ranking) {
           return std::ranges::all_of(ranking.standings, has_passed);
         });
}

}  // namespace firenet::bench
