#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text/chart_axis.hpp"
#include "base/text/svg_canvas.hpp"

namespace firenet {

// The words of one panel of a chart.
struct Captions {
  std::string title;
  std::string note;
  std::string across;  // Of the axes.
  std::string up;
  std::string (*up_label)(double tick) = tick_label;
};

struct ChartPoint {
  double x;
  double y;
  double low = y;  // The ends of its spread.
  double high = y;
};

struct Curve {
  std::string name;  // Empty for none in the key.
  int colour;        // A number from 0, so that it can be the same in each panel.
  std::vector<ChartPoint> points;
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
  // The scale is that of both axes.
  void add_curves(const Captions& captions, const std::vector<Curve>& curves, Scale scale);

  std::string to_svg(std::string_view title, const std::vector<std::string>& footnotes = {}) const;

 private:
  std::vector<SvgCanvas> panels_;
  double key_width_ = 8;
};

}  // namespace firenet
