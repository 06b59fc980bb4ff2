// Curves for several sizes. For one, a dot for each median on a logarithmic axis, where the length
// of a bar would mean nothing.
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "bench/race.hpp"
#include "bench/series.hpp"
#include "text/numbers.hpp"
#include "text/svg_canvas.hpp"

namespace firenet::bench {
namespace {

constexpr double kAxisWidth = 440;
constexpr double kRowHeight = 24;
constexpr std::string_view kTitle = "Times of Fire Net solvers";

std::string time_label(double seconds) {
  constexpr std::array kUnits = {"ps", "ns", "µs", "ms", "s"};
  const int unit = std::clamp(static_cast<int>(std::log10(seconds) + 12.001) / 3, 0, 4);
  return fmt::format("{:g} {}", seconds * std::pow(10.0, 12 - 3 * unit), kUnits[unit]);
}

// Returns the top of the next one.
double draw_ranking(SvgCanvas& canvas, const Ranking& ranking, double left, double top) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Standing& standing : ranking.standings) {
    if (standing.is_wrong()) continue;
    low = std::min(low, std::floor(std::log10(standing.seconds.front())));
    high = std::max(high, std::ceil(std::log10(standing.seconds.back())));
  }
  const auto x_of = [&](double seconds) {
    return left + kAxisWidth * (std::log10(seconds) - low) / std::max(high - low, 1.0);
  };
  canvas.title(12, top + 16, fmt::format("Timed {}", ranking.manner()));
  canvas.note(12, top + 33, ranking.boards->description());
  top += 44;
  const double bottom = top + kRowHeight * static_cast<double>(ranking.standings.size());
  for (double power = low; power <= high; ++power) {
    const double x = x_of(std::pow(10.0, power));
    canvas.line(x, top, x, bottom, SvgCanvas::kGrid);
    canvas.text(x, bottom + 15, time_label(std::pow(10.0, power)), "middle");
  }
  canvas.text(left + kAxisWidth / 2, bottom + 32,
              "time for a board (logarithmic; further left is faster)", "middle");
  for (double y = top + kRowHeight / 2; const Standing& standing : ranking.standings) {
    canvas.text(left - 12, y + 4, standing.solver, "end");
    if (standing.is_wrong()) {
      canvas.text(left + 6, y + 4, "wrong answer: not ranked", "start");
    } else {
      canvas.line(left, y, left + kAxisWidth, y, SvgCanvas::kGrid);
      canvas.line(x_of(standing.seconds.front()), y, x_of(standing.seconds.back()), y,
                  SvgCanvas::kInk, 2);
      canvas.dot(x_of(standing.median()), y, SvgCanvas::kBlue);
      std::string time = format_seconds(standing.median());
      if (time.ends_with("us")) time.replace(time.size() - 2, 1, "µ");
      canvas.text(left + kAxisWidth + 70, y + 4, time, "end");
      canvas.text(left + kAxisWidth + 165, y + 4,
                  format_ratio(standing.median() / ranking.standings[0].median()), "end");
    }
    y += kRowHeight;
  }
  return bottom + 44;
}

std::vector<std::string> footnotes(const Results& results) {
  const Context& context = results.context;
  return {fmt::format("Median and range of {} on one thread. All answers were checked.",
                      results.repetitions()),
          fmt::format("{}, {}, {}.", context.cpu, context.vector_target, context.compiler)};
}

std::string rankings_svg(const Results& results) {
  std::size_t longest = 0;
  for (const std::string& solver : results.solvers) longest = std::max(longest, solver.size());
  const double left = 30 + 7.5 * static_cast<double>(longest);
  SvgCanvas canvas;
  double top = 6;
  for (const Ranking& ranking : results.rankings) top = draw_ranking(canvas, ranking, left, top);
  for (const std::string& note : footnotes(results)) canvas.note(12, (top += 16) - 8, note);
  return canvas.to_svg(left + kAxisWidth + 180, top + 4, kTitle);
}

void add_panel(Chart& chart, const Series& series, const std::vector<std::string>& solvers) {
  std::vector<Curve> curves;
  for (int colour = -1; const std::string& solver : solvers) {
    ++colour;
    const auto has_raced = [&](const Ranking* point) {
      return point->standing_of(solver) != nullptr;
    };
    if (std::ranges::none_of(series.points, has_raced)) continue;
    Curve& curve = curves.emplace_back(Curve{solver, colour, series.curve_of(solver)});
    if (curve.points.empty()) curve.name += ": wrong answer";
    if (const auto exponent = exponent_of(curve.points))
      curve.name += fmt::format(", exponent {:.2f}", *exponent);
  }
  std::string title = series.name.empty() ? std::string(kTitle) : series.name;
  title[0] = static_cast<char>(std::toupper(title[0]));
  chart.add_curves(
      {title,
       fmt::format("Sizes from {} to {}. The last point: {}.", series.points[0]->point.size,
                   series.points.back()->point.size, series.points.back()->boards->description()),
       "cells of a board", "time for a board", time_label},
      curves, Chart::Scale::logarithmic);
}

}  // namespace

std::string to_svg(const Results& results) {
  const std::vector<Series> all = series_of(results);
  if (all.empty() || all[0].points.size() == 1) return rankings_svg(results);
  Chart chart;
  for (const Series& series : all) add_panel(chart, series, results.solvers);
  return chart.to_svg(kTitle, footnotes(results));
}

}  // namespace firenet::bench
