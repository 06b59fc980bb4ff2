// A survey as text, CSV and a chart.
#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/chart.hpp"
#include "base/text/numbers.hpp"
#include "base/text/rows.hpp"
#include "boards/formats/draw.hpp"
#include "boards/measure/guards.hpp"
#include "commands/survey/survey.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kRowsAtEachEnd = 15;
constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kLongestValue = 40;

class SurveyText {
 public:
  explicit SurveyText(const SurveyJob& job) : job_(job), question_(job.question) {}

  std::string text() && {
    const std::string rows = table();
    std::string text = fmt::format("A survey of {}{}.\n\n{}", job_.coverage(), job_.caveat(), rows);
    if (!left_out_.empty())
      text +=
          fmt::format("\nLeft out: {}. --format csv has everything.\n", fmt::join(left_out_, ", "));
    text += extreme_of_all();
    for (const std::string& line : compiler_notes(job_.counted_with)) text += '\n' + line + '\n';
    return text;
  }

 private:
  void leave_out(const std::string& what) {
    if (std::ranges::count(left_out_, what) == 0) left_out_.push_back(what);
  }

  std::string shown(const Value& value) {
    std::string text =
        value.numbers().size() == 1 && value > 0 ? with_commas(to_string(value)) : to_string(value);
    if (text.size() <= kLongestValue) return text;
    leave_out("the ends of long values");
    return text.substr(0, kLongestValue - 3) + "...";
  }

  // To four places.
  std::string shown(const mpq_class& mean) {
    const mpz_class scaled(abs(mean) * 10'000 + mpq_class(1, 2));
    return fmt::format("{}{}.{:04}", mean < 0 ? "-" : "", shown(Value({scaled / 10'000})),
                       mpz_class(scaled % 10'000).get_ui());
  }

  std::string table() {
    std::vector<std::vector<std::string>> lines(1);
    for (const Measure& measure : question_.by) lines[0].push_back(measure.name);
    if (question_.extreme)
      lines[0].push_back((question_.seeks_max ? "max " : "min ") + question_.extreme->name);
    for (const Measure& measure : question_.means) lines[0].push_back(mean_column(measure));
    lines[0].emplace_back("count");
    std::vector<const Board*> boards = {nullptr};

    const std::size_t size = job_.rows.size();
    for (std::size_t i = 0; const auto& [key, row] : job_.rows.sorted()) {
      if (++i <= kRowsAtEachEnd || size - i < kRowsAtEachEnd || size == 2 * kRowsAtEachEnd + 1) {
        lines.emplace_back();
        for (const Value& value : values_of(key, row)) lines.back().push_back(shown(value));
        for (std::size_t m = 0; m < row.sums.size(); ++m)
          lines.back().push_back(shown(row.mean(m)));
        lines.back().push_back(with_commas(row.count));
        boards.push_back(&row.smallest);
      } else if (i == kRowsAtEachEnd + 1) {
        lines.emplace_back(lines[0].size(), "...");
        boards.push_back(nullptr);
        leave_out(counted(size - 2 * kRowsAtEachEnd, "row"));
      }
    }
    std::string text;
    for (std::size_t i = 0; const std::string& line : in_columns(lines, 0)) {
      text += line + (i == 0 ? "  smallest board" : board_after(line, boards[i])) + '\n';
      ++i;
    }
    return text;
  }

  std::string board_after(const std::string& line, const Board* board) {
    if (board == nullptr) return "";
    if (line.size() + board->cells().size() + board->rows() < kLineWidth)
      return "  " + on_one_line(*board);
    leave_out("large boards");
    return fmt::format("  (one of {})", to_string(board->shape()));
  }

  std::string extreme_of_all() {
    if (!question_.extreme || job_.rows.size() == 0) return "";
    Groups all;
    for (const auto& [key, row] : job_.rows.sorted()) all.add(question_, {}, row);
    const Row& row = all.sorted()[0].second;
    const bool asks_for_guards = !question_.extreme->is_builtin("answer") &&
                                 std::ranges::any_of(question_.columns(), [](const Measure& one) {
                                   return one.is_builtin("guards");
                                 });
    const std::string drawing = asks_for_guards
                                    ? draw_beside(row.smallest, "fewest guards", place_guards)
                                    : draw_beside_best(row.smallest);
    return fmt::format("\nThe {} value of {} is {}, on {}.{}\n{}",
                       question_.seeks_max ? "largest" : "smallest", question_.extreme->name,
                       shown(row.extreme), counted(row.count, job_.noun()),
                       drawing.empty() || row.count == 1 ? "" : " The smallest of them:", drawing);
  }

  const SurveyJob& job_;
  const Question& question_;
  std::vector<std::string> left_out_;
};

}  // namespace

std::string to_text(const SurveyJob& job) { return SurveyText(job).text(); }

namespace {

// Bars for one measure, and a map for two. Their height or colour is the count, or else the
// extreme. Means are curves, or a map for each.

constexpr std::size_t kMostValues = 100;  // Along an axis. More go into bins,
constexpr int kMostBins = 50;             // of which there are at most this many.

double on_axis(const mpq_class& number) {
  if (abs(number) > 1e300)
    throw limit_error("these values are too large for a chart; use <format='csv'>");
  return number.get_d();
}

// 1, 2 or 5 times a power of ten.
mpz_class bin_width(const Groups& rows, std::size_t axis) {
  std::set<Value> values;
  for (const auto& [key, row] : rows.sorted()) values.insert(key[axis]);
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
    for (const auto& [values, row] : job.rows.sorted()) {
      Groups::Key bins;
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
    for (const auto& [bins, row] : rows_.sorted())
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
    const auto scale =
        are_positive && most > 30 * least ? Chart::Scale::logarithmic : Chart::Scale::linear;
    chart_.add_curves(captions_for(curves.size() == 1 ? mean_column(question_.means[0]) : "mean"),
                      curves, scale, scale);
  }

  const SurveyJob& job_;
  const Question& question_;
  std::vector<mpz_class> widths_;  // Of the bins of each axis.
  Groups rows_;                    // By bins.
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
