// Bars for one measure, and a map for two. Their height or colour is the count, or else the
// extreme.
#include <algorithm>

#include <fmt/format.h>

#include "survey/report.hpp"
#include "system/message.hpp"
#include "text/chart.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

double on_axis(const Value& value) {
  if (abs(value.number()) > 1e300)
    throw limit_error("these values are too large for a chart; use <format='csv'>");
  return value.number().get_d();
}

}  // namespace

void require_chart(const Question& question) {
  if (question.by.empty() || question.by.size() > 2 ||
      std::ranges::count(question.by, Measure::Kind::polynomial, &Measure::kind) != 0) {
    throw input_error(
        "a chart needs one or two measures in <by>, and no polynomial; <format='csv'> takes any");
  }
}

std::string to_svg(const SurveyJob& job) {
  const Question& question = job.question;
  require_chart(question);
  const std::string shown = question.extreme
                                ? (question.seeks_max ? "max " : "min ") + question.extreme->name
                                : plural(job.noun());
  std::vector<MapCell> cells;
  for (const auto& [key, row] : job.rows.all()) {
    cells.push_back({on_axis(key.front()), on_axis(key.back()),
                     question.extreme ? on_axis(row.extreme) : static_cast<double>(row.count)});
  }
  const bool is_map = question.by.size() == 2;
  const Captions captions{fmt::format("{} by {}{}", shown, question.by[0].name,
                                      is_map ? " and " + question.by[1].name : ""),
                          fmt::format("A survey of {}.", job.coverage()), question.by[0].name,
                          is_map ? question.by[1].name : shown};
  Chart chart;
  if (is_map) {
    chart.add_map(captions, cells, shown,
                  question.extreme ? Chart::Scale::linear : Chart::Scale::logarithmic);
  } else {
    std::vector<ChartPoint> bars;
    for (const MapCell& cell : cells) bars.push_back({cell.x, cell.value});
    chart.add_bars(captions, bars);
  }
  return chart.to_svg(captions.title);
}

}  // namespace firenet
