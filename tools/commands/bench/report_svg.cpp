// Curves for several sizes. For one, a dot for each median on a logarithmic axis, where the length
// of a bar would mean nothing.
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "commands/bench/bench.hpp"
#include "commands/bench/ratios.hpp"

namespace firenet::bench {
namespace {

constexpr std::string_view kTitle = "Times of Fire Net solvers";

constexpr const char* kRepeated = " (boards repeated)";

std::string time_label(double seconds) {
  constexpr std::array kUnits = {"ps", "ns", "µs", "ms", "s"};
  const int unit = std::clamp(static_cast<int>(std::log10(seconds) + 12.001) / 3, 0, 4);
  return fmt::format("{:g} {}", seconds * std::pow(10.0, 12 - 3 * unit), kUnits[unit]);
}

Dot dot_of(const Standing& standing, const Ranking& ranking, const Results& results) {
  if (standing.is_wrong()) return {standing.solver + ": wrong answer, not ranked", std::nullopt};
  if (!standing.has_times())
    return {standing.solver + ": failed, or does not take these boards", std::nullopt};
  std::string name = fmt::format("{}: {}", standing.solver, format_seconds(standing.median()));
  if (name.ends_with("us")) name.replace(name.size() - 2, 1, "µ");
  if (const auto ratio = ratio_of(standing, ranking, results)) name += ", " + format_ratio(*ratio);
  return {name, {{0, standing.median(), standing.fastest(), standing.slowest()}}};
}

void add_panel(Chart& chart, const Ranking& ranking, const Results& results) {
  std::vector<Dot> dots;
  for (const Standing& standing : ranking.standings)
    dots.push_back(dot_of(standing, ranking, results));
  const BoardSets& boards = *ranking.boards;
  const std::string start = results.is_suite() ? ranking.point.series() + ", timed" : "Timed";
  chart.add_dots({.title = fmt::format("{} {}", start, boards.manner()),
                  .note = boards.description() + (boards.are_repeated() ? kRepeated : ""),
                  .across = "time for a board (logarithmic; further left is faster)",
                  .up = "",
                  .across_label = time_label},
                 dots);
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

void add_panel(Chart& chart, const Series& series, const std::vector<std::string>& solvers) {
  std::vector<Curve> curves;
  for (int colour = -1; const std::string& solver : solvers) {
    ++colour;
    if (!series.has(solver)) continue;
    Curve& curve = curves.emplace_back(Curve{solver, colour, series.curve_of(solver)});
    const auto has = [&](bool (*is)(const Standing&)) {
      return std::ranges::any_of(series.points, [&](const Ranking* point) {
        return point->standing_of(solver) != nullptr && is(*point->standing_of(solver));
      });
    };
    if (has([](const Standing& one) { return one.is_wrong(); })) curve.name += ": wrong answer";
    if (has([](const Standing& one) { return !one.loss.empty(); }))
      curve.name +=
          series.is_by_density ? " (failed at some densities)" : " (failed at some sizes)";
    if (const auto exponent = series.exponent_of(solver))
      curve.name += fmt::format(", exponent {:.2f}", *exponent);
  }
  std::string title = series.name.empty() ? std::string(kTitle) : series.name;
  if (series.points[0]->point.line.empty()) title[0] = static_cast<char>(std::toupper(title[0]));
  std::vector<std::string> repeated;
  for (const Ranking* point : series.points) {
    if (point->boards->are_repeated()) repeated.push_back(series.label_of(*point));
  }
  if (!repeated.empty())
    title += repeated.size() == series.points.size()
                 ? kRepeated
                 : fmt::format(" (boards repeated at {})", fmt::join(repeated, ", "));
  using enum Chart::Scale;
  chart.add_curves(
      {title,
       fmt::format("The rightmost point is {}.", series.points.back()->boards->description()),
       series.is_by_density ? "wall density" : "cells of a board", "time for a board", time_label},
      curves, series.is_by_density ? linear : logarithmic, logarithmic);
}

}  // namespace

std::string to_svg(const Results& results) {
  const std::vector<Series> all = series_of(results);
  Chart chart;
  if (std::ranges::all_of(all, [](const Series& one) { return one.points.size() == 1; })) {
    for (const Ranking& ranking : results.rankings) add_panel(chart, ranking, results);
  } else {
    for (const Series& series : all) add_panel(chart, series, results.solvers);
  }
  return chart.to_svg(kTitle, footnotes(results));
}

}  // namespace firenet::bench
