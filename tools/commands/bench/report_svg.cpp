// Curves for several sizes. For one, a dot for each median on a logarithmic axis, where the length
// of a bar would mean nothing.
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "base/text/svg_canvas.hpp"
#include "commands/bench/bench.hpp"
#include "commands/bench/ratios.hpp"

namespace firenet::bench {
namespace {

constexpr double kAxisWidth = 440;
constexpr double kRowHeight = 24;
constexpr std::string_view kTitle = "Times of Fire Net solvers";

constexpr const char* kRepeated = " (boards repeated)";

std::string time_label(double seconds) {
  constexpr std::array kUnits = {"ps", "ns", "µs", "ms", "s"};
  const int unit = std::clamp(static_cast<int>(std::log10(seconds) + 12.001) / 3, 0, 4);
  return fmt::format("{:g} {}", seconds * std::pow(10.0, 12 - 3 * unit), kUnits[unit]);
}

// Returns the top of the next one.
double draw_ranking(SvgCanvas& canvas, const Ranking& ranking, const Results& results, double left,
                    double top) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Standing& standing : ranking.standings) {
    if (!standing.has_times()) continue;
    low = std::min(low, std::floor(std::log10(standing.fastest())));
    high = std::max(high, std::ceil(std::log10(standing.slowest())));
  }
  const auto x_of = [&](double seconds) {
    return left + kAxisWidth * (std::log10(seconds) - low) / std::max(high - low, 1.0);
  };
  canvas.title(
      12, top + 16,
      fmt::format("{} {}", results.is_suite() ? ranking.point.series() + ", timed" : "Timed",
                  ranking.boards->manner()));
  canvas.note(12, top + 33,
              ranking.boards->description() + (ranking.boards->are_repeated() ? kRepeated : ""));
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
    if (!standing.has_times()) {
      canvas.text(left + 6, y + 4,
                  standing.is_wrong() ? "wrong answer: not ranked"
                                      : "failed, or does not take these boards: not ranked",
                  "start");
    } else {
      canvas.line(left, y, left + kAxisWidth, y, SvgCanvas::kGrid);
      canvas.line(x_of(standing.fastest()), y, x_of(standing.slowest()), y, SvgCanvas::kInk, 2);
      canvas.dot(x_of(standing.median()), y, SvgCanvas::kBlue);
      std::string time = format_seconds(standing.median());
      if (time.ends_with("us")) time.replace(time.size() - 2, 1, "µ");
      canvas.text(left + kAxisWidth + 70, y + 4, time, "end");
      if (const auto ratio = ratio_of(standing, ranking, results))
        canvas.text(left + kAxisWidth + 165, y + 4, format_ratio(*ratio), "end");
    }
    y += kRowHeight;
  }
  return bottom + 44;
}

std::vector<std::string> footnotes(const Results& results) {
  const Machine& context = results.context;
  std::vector<std::string> notes = {
      fmt::format("Median and range of {} on one thread. All answers were checked.",
                  repetitions_of(results)),
      fmt::format("{}, {}. Built-in solvers: {}.", context.cpu, context.vector_target,
                  context.compiler)};
  if (const auto partial = partial_line(results)) notes.insert(notes.begin(), *partial);
  std::ranges::copy(calling_lines(results), std::back_inserter(notes));
  std::ranges::copy(high_mean_lines(results), std::back_inserter(notes));
  if (std::ranges::any_of(results.rankings,
                          [](const Ranking& one) { return one.boards->are_repeated(); }))
    notes.emplace_back(
        "Where a space has too few boards they were repeated, and those times can be too low.");
  if (results.baseline) notes.push_back(ratio_line(results));
  for (const auto& [name, build] : results.plugins)
    notes.push_back(fmt::format("{}: {}", name, build));
  if (const Means means = geometric_means(results); results.is_suite()) {
    std::string line = title_of_means(results, means.points);
    for (const char* mark = ": "; const auto& [solver, mean] : means.by_solver)
      line += fmt::format("{}{} {}", std::exchange(mark, ", "), solver, format_ratio(mean));
    notes.push_back(line + '.');
  }
  std::ranges::copy(gate_lines(results), std::back_inserter(notes));
  return notes;
}

std::string rankings_svg(const Results& results) {
  std::size_t longest = 0;
  for (const std::string& solver : results.solvers) longest = std::max(longest, solver.size());
  const double left = 30 + 7.5 * static_cast<double>(longest);
  SvgCanvas canvas;
  double top = 6;
  for (const Ranking& ranking : results.rankings)
    top = draw_ranking(canvas, ranking, results, left, top);
  const double width = left + kAxisWidth + 180;
  return canvas.to_svg(width, canvas.footnotes(top, width, footnotes(results)) + 4, kTitle);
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
    const auto has = [&](bool (*is)(const Standing&)) {
      return std::ranges::any_of(series.points, [&](const Ranking* point) {
        return has_raced(point) && is(*point->standing_of(solver));
      });
    };
    if (has([](const Standing& one) { return one.is_wrong(); })) curve.name += ": wrong answer";
    if (has([](const Standing& one) { return !one.loss.empty(); }))
      curve.name += " (failed at some sizes)";
    if (const auto exponent = exponent_of(curve.points))
      curve.name += fmt::format(", exponent {:.2f}", *exponent);
  }
  std::string title = series.name.empty() ? std::string(kTitle) : series.name;
  if (series.points[0]->point.line.empty()) title[0] = static_cast<char>(std::toupper(title[0]));
  std::vector<std::string> repeated;
  for (const Ranking* point : series.points) {
    if (point->boards->are_repeated()) repeated.push_back(point->point.size);
  }
  if (!repeated.empty())
    title += repeated.size() == series.points.size()
                 ? kRepeated
                 : fmt::format(" (boards of {} repeated)", fmt::join(repeated, ", "));
  chart.add_curves({title,
                    fmt::format("From {} to the last point: {}.", series.points[0]->point.size,
                                series.points.back()->boards->description()),
                    "cells of a board", "time for a board", time_label},
                   curves, Chart::Scale::logarithmic);
}

}  // namespace

std::string to_svg(const Results& results) {
  const std::vector<Series> all = series_of(results);
  if (std::ranges::all_of(all, [](const Series& one) { return one.points.size() == 1; }))
    return rankings_svg(results);
  Chart chart;
  for (const Series& series : all) add_panel(chart, series, results.solvers);
  return chart.to_svg(kTitle, footnotes(results));
}

}  // namespace firenet::bench
