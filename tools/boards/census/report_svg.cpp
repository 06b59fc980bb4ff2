// For each shape: the distribution of its answers, and what else the report has.
#include <algorithm>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "base/text/chart.hpp"
#include "boards/census/report.hpp"
#include "boards/census/statistics.hpp"

namespace firenet {
namespace {

void draw_distribution(Chart& chart, const std::string& title, const Distribution& distribution) {
  std::vector<ChartPoint> bars;
  for (double answer = 0; const mpq_class& share : distribution.probabilities)
    bars.push_back({answer++, to_double(share)});
  chart.add_bars({title,
                  fmt::format("Mean {:.4f}, variance {:.4f}", to_double(distribution.mean),
                              to_double(distribution.variance)),
                  "answer (blockhouses)", "probability"},
                 bars);
}

void draw_wall_map(Chart& chart, const Census& census) {
  std::vector<MapCell> cells;
  for (double walls = 0; const std::vector<mpz_class>& counts : census.counts) {
    const mpz_class all = std::accumulate(counts.begin(), counts.end(), mpz_class(0));
    for (double answer = 0; const mpz_class& count : counts) {
      if (count != 0) cells.push_back({walls, answer, to_double(mpq_class(count) / all)});
      ++answer;
    }
    ++walls;
  }
  chart.add_map({to_string(census.shape) + ": walls against answers",
                 "A cell is coloured if such a layout exists.", "walls", "answer (blockhouses)"},
                cells, "share among as many walls", Chart::Scale::linear);
}

void draw_curve(Chart& chart, const Census& census, std::vector<double> densities) {
  std::ranges::sort(densities);
  Curve means{"", 0, {}};
  for (const double density : densities)
    means.points.push_back(
        {density, to_double(distribution_at(census, exact_decimal(density)).mean)});
  chart.add_curves({to_string(census.shape) + ": the mean answer by wall density",
                    "Each dot is exact.", "probability that a cell is a wall", "mean answer"},
                   {means}, Chart::Scale::linear);
}

void draw_means(Chart& chart, const std::vector<Census>& spaces) {
  std::vector<MapCell> cells;
  for (const Census& census : spaces)
    cells.push_back({static_cast<double>(census.shape.cols()),
                     static_cast<double>(census.shape.rows()),
                     to_double(distribution_of(census).mean)});
  chart.add_map(
      {"The mean answer of each shape",
       "The other panels are of the largest shape. CSV and JSON have all.", "columns", "rows"},
      cells, "mean answer", Chart::Scale::linear);
}

}  // namespace

std::string to_svg(const CensusReport& report) {
  Chart chart;
  constexpr std::size_t kMostShapesInFull = 9;
  std::span shown(report.spaces);
  if (shown.size() > kMostShapesInFull) {
    draw_means(chart, report.spaces);
    shown = shown.last(1);
  }
  for (const Census& census : shown) {
    const std::string shape = to_string(census.shape);
    draw_distribution(chart,
                      fmt::format("{}: the answers of all {}^{} {}", shape, census.base(),
                                  census.shape.cells(), census.noun()),
                      distribution_of(census));
    if (report.show_walls) draw_wall_map(chart, census);
    if (report.densities.size() == 1) {
      draw_distribution(
          chart, fmt::format("{}: the answers at wall density {}", shape, report.densities[0]),
          distribution_at(census, exact_decimal(report.densities[0])));
    }
    if (report.densities.size() > 1) draw_curve(chart, census, report.densities);
  }
  return chart.to_svg("A census of Fire Net " + report.spaces.front().noun());
}

}  // namespace firenet
