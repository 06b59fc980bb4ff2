// Bars for one measure, and a map for two. Their height or colour is the count, or else the
// extreme. Means are curves, or a map for each.
#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/chart.hpp"
#include "base/text/numbers.hpp"
#include "commands/survey/report.hpp"

namespace firenet {
namespace {

constexpr std::size_t kMostValues = 100;  // Along an axis. More go into bins,
constexpr int kMostBins = 50;             // of which there are at most this many.

double on_axis(const mpq_class& number) {
  if (abs(number) > 1e300)
    throw limit_error("these values are too large for a chart; use <format='csv'>");
  return number.get_d();
}

// 1, 2 or 5 times a power of ten.
mpz_class bin_width(const Rows& rows, std::size_t axis) {
  std::set<Value> values;
  for (const auto& [key, row] : rows.all()) values.insert(key[axis]);
  mpz_class width = 1;
  if (values.size() <= kMostValues) return width;
  const mpz_class span = values.rbegin()->number() - values.begin()->number();
  for (int step = 0; span >= width * (kMostBins - 1); ++step)
    width = width * (step % 3 == 1 ? 5 : 4) / 2;
  return width;
}

class SurveyChart {
 public:
  explicit SurveyChart(const SurveyJob& job) : job_(job), question_(job.question) {
    for (std::size_t axis = 0; axis < question_.by.size(); ++axis)
      widths_.push_back(bin_width(job.rows, axis));
    for (const auto& [values, row] : job.rows.all()) {
      Rows::Key bins;
      for (std::size_t axis = 0; axis < values.size(); ++axis) {
        mpz_class bin;
        mpz_fdiv_q(bin.get_mpz_t(), values[axis].number().get_mpz_t(), widths_[axis].get_mpz_t());
        bins.push_back(Value({bin}));
      }
      rows_.add(question_, bins, row);
    }
  }

  std::string to_svg() && {
    if (question_.means.empty()) {
      add_counts();
    } else if (!is_map()) {
      add_curves();
    } else {
      for (std::size_t m = 0; m < question_.means.size(); ++m) {
        const std::string shown = mean_column(question_.means[m]);
        chart_.add_map(captions_for(shown), cells([&](const Row& row) { return row.mean(m); }),
                       shown, Chart::Scale::linear, steps());
      }
    }
    return chart_.to_svg(title_, compiler_notes(job_.counted_with));
  }

 private:
  bool is_map() const { return question_.by.size() == 2; }
  Chart::Steps steps() const { return {on_axis(widths_.front()), on_axis(widths_.back())}; }

  std::string axis_name(std::size_t axis) const {
    return question_.by[axis].name +
           (widths_[axis] == 1 ? "" : ", in bins of " + tick_label(on_axis(widths_[axis])));
  }

  Captions captions_for(const std::string& shown) {
    title_ = fmt::format("{} by {}{}", shown, question_.by[0].name,
                         is_map() ? " and " + question_.by[1].name : "");
    return {title_, fmt::format("A survey of {}.", job_.coverage()), axis_name(0),
            is_map() ? axis_name(1) : shown};
  }

  // Each stands at the middle of its bins.
  template <class ValueOf>
  std::vector<MapCell> cells(ValueOf value_of) const {
    const auto middle = [](const Value& bin, const mpz_class& width) {
      return on_axis(bin.number() * width + (width - 1) / mpq_class(2));
    };
    std::vector<MapCell> all;
    for (const auto& [bins, row] : rows_.all())
      all.push_back({middle(bins.front(), widths_.front()), middle(bins.back(), widths_.back()),
                     on_axis(value_of(row))});
    return all;
  }

  void add_counts() {
    const std::string shown =
        question_.extreme ? (question_.seeks_max ? "max " : "min ") + question_.extreme->name
                          : plural(job_.noun());
    const std::vector<MapCell> all = cells([&](const Row& row) {
      return question_.extreme ? row.extreme.number() : mpz_class(row.count);
    });
    if (is_map())
      return chart_.add_map(captions_for(shown), all, shown,
                            question_.extreme ? Chart::Scale::linear : Chart::Scale::logarithmic,
                            steps());
    std::vector<ChartPoint> bars;
    for (const MapCell& cell : all) bars.push_back({cell.x, cell.value});
    chart_.add_bars(captions_for(shown), bars, steps().across);
  }

  // Growth over orders of magnitude is drawn on logarithmic axes, where a power is a straight line.
  void add_curves() {
    std::vector<Curve> curves;
    double least = HUGE_VAL;
    double most = 0;
    bool are_positive = true;
    for (const Measure& measure : question_.means) {
      const auto m = static_cast<int>(curves.size());
      curves.push_back({measure.name, m, {}});
      for (const MapCell& cell : cells([&](const Row& row) { return row.mean(m); })) {
        curves.back().points.push_back({cell.x, cell.value});
        least = std::min(least, cell.value);
        most = std::max(most, cell.value);
        are_positive &= cell.x > 0 && cell.value > 0;
      }
    }
    chart_.add_curves(
        captions_for(curves.size() == 1 ? mean_column(question_.means[0]) : "mean"), curves,
        are_positive && most > 30 * least ? Chart::Scale::logarithmic : Chart::Scale::linear);
  }

  const SurveyJob& job_;
  const Question& question_;
  std::vector<mpz_class> widths_;  // Of the bins of each axis.
  Rows rows_;                      // By bins.
  Chart chart_;
  std::string title_;
};

}  // namespace

void require_chart(const Question& question) {
  if (question.by.empty() || question.by.size() > 2 ||
      std::ranges::count(question.by, Measure::Kind::polynomial, &Measure::kind) != 0) {
    throw input_error(
        "a chart needs one or two measures in <by>, and no polynomial; <format='csv'> takes any");
  }
}

std::string to_svg(const SurveyJob& job) {
  require_chart(job.question);
  return SurveyChart(job).to_svg();
}

}  // namespace firenet
