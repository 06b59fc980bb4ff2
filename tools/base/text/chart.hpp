#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text/svg_canvas.hpp"

namespace firenet {

// The numbers along one side of a chart.
class ChartAxis {
 public:
  // Each covers the values from `low` to `high`. The first has room for a bar at both ends.
  static ChartAxis of_whole_numbers(double low, double high);
  static ChartAxis from_zero(double low, double high);
  static ChartAxis logarithmic(double low, double high);

  // Places for that many lines, from 0, without ticks.
  static ChartAxis of_lines(std::size_t count) {
    return {static_cast<double>(count) - 0.5, -0.5, false};
  }

  // From 0 at its low end to 1 at its high end.
  double place_of(double value) const;
  // Round values, in rising order.
  const std::vector<double>& ticks() const { return ticks_; }

 private:
  ChartAxis(double low, double high, bool is_logarithmic)
      : low_(low), high_(high), is_logarithmic_(is_logarithmic) {}

  void add_even_ticks(double least_step);

  double low_;
  double high_;
  bool is_logarithmic_;
  std::vector<double> ticks_;
};

// "0.25", "40,000" or "2e+09"
std::string tick_label(double value);

// The words of one panel of a chart.
struct Captions {
  std::string title;
  std::string note;
  std::string across;  // Of the axes.
  std::string up;
  std::string (*up_label)(double tick) = tick_label;
  std::string (*across_label)(double tick) = tick_label;
};

struct ChartPoint {
  double x;
  double y;
  double low = y;  // The ends of its spread.
  double high = y;
};

struct Curve {
  std::string name;  // Empty for none in the key.
  int style;  // From 0. It chooses the colour and the marker, so they can be the same in each
              // panel.
  std::vector<ChartPoint> points;
};

// A value with its spread, on a line of its own.
struct Dot {
  std::string name;
  std::optional<ChartPoint> point;  // Its x is not used.
};

struct MapCell {
  double x;
  double y;
  double value;
};

// Panels of one size, which fill a picture in rows.
class Chart {
 public:
  enum class Scale { linear, logarithmic };

  // Between neighbouring cells.
  struct Steps {
    double across;
    double up;
  };

  // A bar from 0 to y at each x. They are `step` apart, or a multiple of that.
  void add_bars(const Captions& captions, const std::vector<ChartPoint>& bars, double step = 1);
  // The larger a cell's value, the darker. A key gives the values.
  void add_map(const Captions& captions, const std::vector<MapCell>& cells, const std::string& key,
               Scale scale, Steps steps = {1, 1});
  void add_curves(const Captions& captions, const std::vector<Curve>& curves, Scale across,
                  Scale up);
  // From the top down, on a logarithmic axis across.
  void add_dots(const Captions& captions, const std::vector<Dot>& dots);

  std::string to_svg(std::string_view title, const std::vector<std::string>& footnotes = {}) const;

 private:
  void add_to_key(double y, const std::string& words);

  std::vector<SvgCanvas> panels_;
  double key_width_ = 8;
};

}  // namespace firenet
