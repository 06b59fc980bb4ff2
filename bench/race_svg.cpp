// A dot for each median on a logarithmic axis, where the length of a bar would mean nothing.
#include <cmath>

#include <fmt/format.h>

#include "bench/race.hpp"
#include "text/numbers.hpp"
#include "text/svg_canvas.hpp"

namespace firenet::bench {
namespace {

constexpr double kAxisWidth = 440;
constexpr double kRowHeight = 24;

std::string tick_label(int power) {
  constexpr std::array kUnits = {"ps", "ns", "µs", "ms", "s"};
  const int unit = std::clamp((power + 12) / 3, 0, 4);
  return fmt::format("{:g} {}", std::pow(10.0, power + 12 - 3 * unit), kUnits[unit]);
}

// Returns the top of the next one.
double draw_ranking(SvgCanvas& canvas, const Ranking& ranking, double left, double top) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Standing& standing : ranking.standings) {
    if (standing.mismatch) continue;
    low = std::min(low, std::floor(std::log10(standing.seconds.front())));
    high = std::max(high, std::ceil(std::log10(standing.seconds.back())));
  }
  const auto x_of = [&](double seconds) {
    return left + kAxisWidth * (std::log10(seconds) - low) / std::max(high - low, 1.0);
  };
  canvas.title(12, top + 16, fmt::format("Timed {}", ranking.manner()));
  canvas.note(12, top + 33, ranking.space);
  top += 44;
  const double bottom = top + kRowHeight * static_cast<double>(ranking.standings.size());
  for (double power = low; power <= high; ++power) {
    const double x = x_of(std::pow(10.0, power));
    canvas.line(x, top, x, bottom, SvgCanvas::kGrid);
    canvas.text(x, bottom + 15, tick_label(static_cast<int>(power)), "middle");
  }
  canvas.text(left + kAxisWidth / 2, bottom + 32,
              "time for a board (logarithmic; further left is faster)", "middle");
  for (double y = top + kRowHeight / 2; const Standing& standing : ranking.standings) {
    canvas.text(left - 12, y + 4, standing.solver, "end");
    if (standing.mismatch) {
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

}  // namespace

std::string to_svg(const Results& results) {
  std::size_t longest = 0;
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& standing : ranking.standings)
      longest = std::max(longest, standing.solver.size());
  }
  const double left = 30 + 7.5 * static_cast<double>(longest);
  SvgCanvas canvas;
  double top = 6;
  for (const Ranking& ranking : results.rankings) top = draw_ranking(canvas, ranking, left, top);
  canvas.note(
      12, top + 8,
      fmt::format("Median and range of {} repetitions on one thread; ratios are to the fastest.",
                  results.repetitions));
  canvas.note(12, top + 24,
              fmt::format("{}, {}, {}.", results.context.cpu, results.context.vector_target,
                          results.context.compiler));
  return canvas.to_svg(left + kAxisWidth + 180, top + 36, "Times of Fire Net solvers");
}

}  // namespace firenet::bench
