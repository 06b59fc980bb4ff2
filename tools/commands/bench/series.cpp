#include "commands/bench/series.hpp"

#include <algorithm>
#include <cmath>

namespace firenet::bench {

namespace {

constexpr double kLeastSpanForExponent = 2;

}  // namespace

bool Series::has_exponents() const {
  return points.back()->boards->mean_cells() >=
         kLeastSpanForExponent * points[0]->boards->mean_cells();
}

std::vector<ChartPoint> Series::curve_of(const std::string& solver) const {
  std::vector<ChartPoint> curve;
  for (const Ranking* point : points) {
    const Standing* standing = point->standing_of(solver);
    if (standing == nullptr) continue;
    if (standing->is_wrong()) return {};
    if (!standing->has_times()) continue;
    curve.push_back({point->boards->mean_cells(), standing->median(), standing->fastest(),
                     standing->slowest()});
  }
  return curve;
}

std::vector<Series> series_of(const Results& results) {
  std::vector<Series> all;
  for (const Ranking& ranking : results.rankings) {
    const std::string name = ranking.point.series();
    if (all.empty() || all.back().name != name) all.push_back({name, {}});
    all.back().points.push_back(&ranking);
  }
  for (Series& series : all)
    std::ranges::stable_sort(series.points, {},
                             [](const Ranking* point) { return point->boards->mean_cells(); });
  const bool is_one_point = !results.is_suite() && all.size() == 1 &&
                            all[0].points[0]->point.size == all[0].points.back()->point.size;
  return is_one_point ? std::vector<Series>() : all;
}

std::optional<double> exponent_of(const std::vector<ChartPoint>& curve) {
  if (curve.empty() || curve.back().x < kLeastSpanForExponent * curve[0].x) return std::nullopt;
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

}  // namespace firenet::bench
