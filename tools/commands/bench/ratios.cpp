#include "commands/bench/ratios.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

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
  if (standing.comparison) return standing.comparison->ratio;
  if (!standing.has_times() || !has_finished(ranking, reference)) return std::nullopt;
  return time_of(standing, results) / time_of(*ranking.standing_of(reference), results);
}

Means geometric_means(const Results& results) {
  std::vector<std::string> solvers = results.solvers;
  std::erase_if(solvers, [&](const std::string& solver) {
    const auto is_wrong = [&](const Ranking& ranking) {
      return ranking.standing_of(solver) != nullptr && ranking.standing_of(solver)->is_wrong();
    };
    const auto finished = std::ranges::count_if(
        results.rankings, [&](const Ranking& one) { return has_finished(one, solver); });
    const auto needed = results.defaults.contains(solver) ? std::ssize(results.rankings) : 1;
    return finished < needed || std::ranges::any_of(results.rankings, is_wrong);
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

namespace {

constexpr double kLeastSpanForExponent = 2;

// Nothing for a range.
std::optional<double> density_of(const Point& point) {
  char* end = nullptr;
  const double density = std::strtod(point.density.c_str(), &end);
  return point.density.empty() || *end != '\0' ? std::nullopt : std::optional(density);
}

// Whether the line of that point has one size, and several densities of which none is a range.
bool varies_only_in_density(const Point& point, const Results& results) {
  int points = 0;
  for (const Ranking& other : results.rankings) {
    if (other.point.line != point.line) continue;
    if (other.point.size != point.size || !density_of(other.point)) return false;
    ++points;
  }
  return points > 1;
}

}  // namespace

bool Series::has(const std::string& solver) const {
  return std::ranges::any_of(
      points, [&](const Ranking* point) { return point->standing_of(solver) != nullptr; });
}

double Series::x_of(const Ranking& point) const {
  return is_by_density ? density_of(point.point).value() : point.boards->mean_cells();
}

std::string Series::label_of(const Ranking& point) const {
  return is_by_density ? point.point.density : point.point.size;
}

bool Series::has_exponents() const {
  return !is_by_density && x_of(*points.back()) >= kLeastSpanForExponent * x_of(*points[0]);
}

std::vector<ChartPoint> Series::curve_of(const std::string& solver) const {
  std::vector<ChartPoint> curve;
  for (const Ranking* point : points) {
    const Standing* standing = point->standing_of(solver);
    if (standing == nullptr) continue;
    if (standing->is_wrong()) return {};
    if (!standing->has_times()) continue;
    curve.push_back({x_of(*point), standing->median(), standing->fastest(), standing->slowest()});
  }
  return curve;
}

std::vector<Series> series_of(const Results& results) {
  std::vector<Series> all;
  for (const Ranking& ranking : results.rankings) {
    const Point& point = ranking.point;
    const bool is_by_density = varies_only_in_density(point, results);
    const std::string name = is_by_density ? listed({point.line, point.size}) : point.series();
    if (all.empty() || all.back().name != name) all.push_back({name, is_by_density});
    all.back().points.push_back(&ranking);
  }
  for (Series& series : all)
    std::ranges::stable_sort(series.points, {},
                             [&](const Ranking* point) { return series.x_of(*point); });
  const bool is_one_point = !results.is_suite() && all.size() == 1 && !all[0].is_by_density &&
                            all[0].points[0]->point.size == all[0].points.back()->point.size;
  return is_one_point ? std::vector<Series>() : all;
}

std::optional<double> Series::exponent_of(const std::string& solver) const {
  const std::vector<ChartPoint> curve = curve_of(solver);
  if (is_by_density || curve.empty() || curve.back().x < kLeastSpanForExponent * curve[0].x)
    return std::nullopt;
  double mean = 0;
  for (const ChartPoint& point : curve)
    mean += std::log(point.x) / static_cast<double>(curve.size());
  double covariance = 0;
  double variance = 0;
  for (const ChartPoint& point : curve) {
    const double x = std::log(point.x) - mean;
    covariance += x * std::log(point.y);
    variance += x * x;
  }
  return covariance / variance;
}

std::optional<double> exponent_at(const Results& results, const Ranking& point,
                                  const std::string& solver) {
  for (const Series& series : series_of(results)) {
    if (std::ranges::count(series.points, &point) != 0) return series.exponent_of(solver);
  }
  return std::nullopt;
}

}  // namespace firenet::bench
