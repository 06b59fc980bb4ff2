#include "base/text/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/text/numbers.hpp"

namespace firenet {
namespace {

constexpr double kMostTicks = 8;

}  // namespace

ChartAxis ChartAxis::of_whole_numbers(double low, double high) {
  const double margin = std::max({0.5, (high - low) / 200, std::abs(high) * 1e-5});
  ChartAxis axis(low - margin, high + margin, false);
  axis.add_even_ticks(1);
  return axis;
}

ChartAxis ChartAxis::from_zero(double low, double high) {
  ChartAxis axis(1.08 * std::min(low, 0.0), high > 0 ? 1.08 * high : 1, false);
  axis.add_even_ticks(high >= 1 && high == std::round(high) && high != 1 ? 1 : 0);
  return axis;
}

ChartAxis ChartAxis::logarithmic(double low, double high) {
  const double margin = high < 3 * low ? 1.8 : 1.3;
  ChartAxis axis(low / margin, high * margin, true);
  const double decades = std::log10(axis.high_ / axis.low_);
  const int step = static_cast<int>(std::ceil(decades / kMostTicks));
  for (auto power = static_cast<int>(std::floor(std::log10(axis.low_)));
       power <= std::log10(axis.high_); power += step) {
    for (const int digit : {1, 2, 5}) {
      const double tick = digit * std::pow(10.0, power);
      if ((digit == 1 || decades < 2.5) && tick >= axis.low_ && tick <= axis.high_)
        axis.ticks_.push_back(tick);
    }
  }
  return axis;
}

double ChartAxis::place_of(double value) const {
  return is_logarithmic_ ? std::log(value / low_) / std::log(high_ / low_)
                         : (value - low_) / (high_ - low_);
}

// The step is 1, 2 or 5 times a power of ten.
void ChartAxis::add_even_ticks(double least_step) {
  const double rough = (high_ - low_) / kMostTicks / 1.5;
  double step = std::pow(10.0, std::floor(std::log10(rough)));
  step = std::max(least_step, step * (rough <= step       ? 1
                                      : rough <= 2 * step ? 2
                                      : rough <= 5 * step ? 5
                                                          : 10));
  for (auto i = std::llround(std::ceil(low_ / step)); static_cast<double>(i) * step <= high_; ++i)
    ticks_.push_back(static_cast<double>(i) * step);
}

std::string tick_label(double value) {
  const bool is_plain = value >= 1 && value < 1e8 && value == std::round(value);
  return is_plain ? with_commas(static_cast<std::uint64_t>(value)) : fmt::format("{:.6g}", value);
}

namespace {

constexpr double kPlotLeft = 95;
constexpr double kPlotTop = 52;
constexpr double kPlotWidth = 540;
constexpr double kPlotHeight = 260;
constexpr double kKeyLeft = kPlotLeft + kPlotWidth + 22;
constexpr double kKeyWidth = 190;
constexpr double kPanelHeight = kPlotTop + kPlotHeight + 54;

// Okabe and Ito's, which colour-blind readers can tell apart, and two more.
constexpr std::array<std::string_view, 9> kColours = {SvgCanvas::kBlue, "#d55e00", "#009e73",
                                                      "#cc79a7",        "#e69f00", "#56b4e9",
                                                      "#000000",        "#8c6d31", "#999999"};

// Draws the captions and the axes of a panel, and then says where values lie in it.
class Plot {
 public:
  Plot(SvgCanvas& canvas, const Captions& captions, ChartAxis across, ChartAxis up)
      : across_(std::move(across)), up_(std::move(up)) {
    constexpr double kBottom = kPlotTop + kPlotHeight;
    canvas.title(12, 20, captions.title);
    canvas.note(12, 37, captions.note);
    for (const double tick : up_.ticks()) {
      canvas.line(kPlotLeft, y(tick), kPlotLeft + kPlotWidth, y(tick), SvgCanvas::kGrid);
      canvas.text(kPlotLeft - 6, y(tick) + 4, captions.up_label(tick), "end");
    }
    canvas.line(kPlotLeft, kBottom, kPlotLeft + kPlotWidth, kBottom, SvgCanvas::kInk);
    double free_from = 0;
    for (const double tick : across_.ticks()) {
      const std::string label = captions.across_label(tick);
      const double half_width = 4.0 * static_cast<double>(label.size());
      canvas.line(x(tick), kBottom, x(tick), kBottom + 4, SvgCanvas::kInk);
      if (x(tick) - half_width < free_from) continue;
      canvas.text(x(tick), kBottom + 18, label, "middle");
      free_from = x(tick) + half_width;
    }
    canvas.text(kPlotLeft + kPlotWidth / 2, kBottom + 38, captions.across, "middle");
    canvas.upright_text(20, kPlotTop + kPlotHeight / 2, captions.up);
  }

  double x(double value) const { return kPlotLeft + kPlotWidth * across_.place_of(value); }
  double y(double value) const { return kPlotTop + kPlotHeight * (1 - up_.place_of(value)); }

 private:
  ChartAxis across_;
  ChartAxis up_;
};

template <class Item>
ChartAxis axis_over(const std::vector<Item>& items, ChartAxis (*make)(double, double),
                    double Item::* low, double Item::* high) {
  if (items.empty()) return make(1, 1);
  return make(std::ranges::min(items, {}, low).*low, std::ranges::max(items, {}, high).*high);
}

// With room for the outer halves of the first and the last.
template <class Item>
ChartAxis axis_of_steps(const std::vector<Item>& items, double Item::* place, double step) {
  if (items.empty()) return ChartAxis::of_whole_numbers(1, 1);
  const auto [first, last] = std::ranges::minmax(items, {}, place);
  return ChartAxis::of_whole_numbers(first.*place - (step - 1) / 2, last.*place + (step - 1) / 2);
}

// From pale at 0 to dark at 1.
std::string shade(double depth) {
  const auto mix = [&](int pale, int dark) { return std::lround(pale + (dark - pale) * depth); };
  return fmt::format("#{:02x}{:02x}{:02x}", mix(0xcf, 0x03), mix(0xe4, 0x2b), mix(0xf3, 0x5c));
}

void draw_shades(SvgCanvas& canvas, const std::string& title, const ChartAxis& values) {
  constexpr int kSteps = 40;
  constexpr double kTop = kPlotTop + 22;
  constexpr double kHeight = kPlotHeight - 22;
  canvas.text(kKeyLeft, kPlotTop + 8, title, "start");
  for (double step = 0; step < kSteps; ++step)
    canvas.box(kKeyLeft, kTop + kHeight * step / kSteps, 16, kHeight / kSteps + 0.5,
               shade(1 - (step + 0.5) / kSteps));
  for (const double tick : values.ticks())
    canvas.text(kKeyLeft + 22, kTop + kHeight * (1 - values.place_of(tick)) + 4, tick_label(tick),
                "start");
}

}  // namespace

void Chart::add_bars(const Captions& captions, const std::vector<ChartPoint>& bars, double step) {
  SvgCanvas& canvas = panels_.emplace_back();
  const Plot plot(canvas, captions, axis_of_steps(bars, &ChartPoint::x, step),
                  axis_over(bars, ChartAxis::from_zero, &ChartPoint::y, &ChartPoint::y));
  const double room = plot.x(step) - plot.x(0);
  const double width = std::max(1.5, 0.8 * room);
  for (const ChartPoint& bar : bars) {
    if (bar.y == 0) continue;
    // The lowest count still stands out from the axis.
    const double top = std::min(plot.y(std::max(bar.y, 0.0)), plot.y(0) - (bar.y >= 1 ? 3 : 1));
    canvas.box(plot.x(bar.x) - width / 2, top, width, plot.y(std::min(bar.y, 0.0)) - top,
               SvgCanvas::kBlue);
    // A low bar beside a high one says little without its number.
    if (bar.y == std::round(bar.y) && 7 * static_cast<double>(tick_label(bar.y).size()) < room)
      canvas.text(plot.x(bar.x), top - 4, tick_label(bar.y), "middle");
  }
}

void Chart::add_map(const Captions& captions, const std::vector<MapCell>& cells,
                    const std::string& key, Scale scale, Steps steps) {
  SvgCanvas& canvas = panels_.emplace_back();
  const Plot plot(canvas, captions, axis_of_steps(cells, &MapCell::x, steps.across),
                  axis_of_steps(cells, &MapCell::y, steps.up));
  const ChartAxis values =
      axis_over(cells, scale == Scale::linear ? ChartAxis::from_zero : ChartAxis::logarithmic,
                &MapCell::value, &MapCell::value);
  const double width = std::max(2.0, plot.x(steps.across) - plot.x(0));
  const double height = std::max(2.0, plot.y(0) - plot.y(steps.up));
  for (const auto& [x, y, value] : cells)
    canvas.box(plot.x(x) - width / 2, plot.y(y) - height / 2, width, height,
               shade(values.place_of(value)));
  draw_shades(canvas, key, values);
  key_width_ = std::max(key_width_, kKeyWidth);
}

void Chart::add_curves(const Captions& captions, const std::vector<Curve>& curves, Scale across,
                       Scale up) {
  std::vector<ChartPoint> all;
  for (const Curve& curve : curves) all.insert(all.end(), curve.points.begin(), curve.points.end());
  const auto axis_for = [](Scale scale) {
    return scale == Scale::linear ? ChartAxis::from_zero : ChartAxis::logarithmic;
  };
  SvgCanvas& canvas = panels_.emplace_back();
  const Plot plot(canvas, captions,
                  axis_over(all, axis_for(across), &ChartPoint::x, &ChartPoint::x),
                  axis_over(all, axis_for(up), &ChartPoint::low, &ChartPoint::high));
  for (double key_y = kPlotTop + 4; const Curve& curve : curves) {
    const std::string_view colour = kColours[curve.style % kColours.size()];
    for (const ChartPoint* last = nullptr; const ChartPoint& point : curve.points) {
      const double x = plot.x(point.x);
      if (last != nullptr)
        canvas.line(plot.x(last->x), plot.y(last->y), x, plot.y(point.y), colour, 1.5);
      canvas.marker(x, plot.y(point.y), colour, curve.style);
      last = &point;
      if (point.low == point.high) continue;
      canvas.line(x, plot.y(point.low), x, plot.y(point.high), colour);
      for (const double end : {point.low, point.high})
        canvas.line(x - 5, plot.y(end), x + 5, plot.y(end), colour);
    }
    if (curve.name.empty()) continue;
    canvas.marker(kKeyLeft, key_y, colour, curve.style);
    add_to_key(key_y, curve.name);
    key_y += 19;
  }
}

void Chart::add_dots(const Captions& captions, const std::vector<Dot>& dots) {
  std::vector<ChartPoint> all;
  for (const Dot& dot : dots) {
    if (dot.point) all.push_back(*dot.point);
  }
  SvgCanvas& canvas = panels_.emplace_back();
  const Plot plot(canvas, captions,
                  axis_over(all, ChartAxis::logarithmic, &ChartPoint::low, &ChartPoint::high),
                  ChartAxis::of_lines(dots.size()));
  for (double line = 0; const auto& [name, point] : dots) {
    const double y = plot.y(line++);
    canvas.line(kPlotLeft, y, kKeyLeft, y, SvgCanvas::kGrid);
    add_to_key(y, name);
    if (!point) continue;
    canvas.line(plot.x(point->low), y, plot.x(point->high), y, SvgCanvas::kInk, 2);
    canvas.marker(plot.x(point->y), y, SvgCanvas::kBlue, 0);
  }
}

void Chart::add_to_key(double y, const std::string& words) {
  panels_.back().text(kKeyLeft + 10, y + 4, words, "start");
  key_width_ = std::max(key_width_, 24 + 7.0 * static_cast<double>(words.size()));
}

// A few panels stand in one column, and many in a picture that is about as wide as it is high.
std::string Chart::to_svg(std::string_view title, const std::vector<std::string>& footnotes) const {
  const double width = kKeyLeft + key_width_;
  const auto count = static_cast<double>(panels_.size());
  const double columns = std::max(1.0, std::round(std::sqrt(count * kPanelHeight / width)));
  SvgCanvas canvas;
  for (double i = 0; const SvgCanvas& panel : panels_) {
    canvas.place(panel, std::fmod(i, columns) * width, std::floor(i / columns) * kPanelHeight);
    ++i;
  }
  const double height =
      canvas.footnotes(std::ceil(count / columns) * kPanelHeight, columns * width, footnotes);
  return canvas.to_svg(columns * width, height, title);
}

}  // namespace firenet
