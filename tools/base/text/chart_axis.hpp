#pragma once

#include <string>
#include <vector>

namespace firenet {

// The numbers along one side of a chart.
class ChartAxis {
 public:
  // Each covers the values from `low` to `high`. The first has room for a bar at both ends.
  static ChartAxis of_whole_numbers(double low, double high);
  static ChartAxis from_zero(double low, double high);
  static ChartAxis logarithmic(double low, double high);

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

}  // namespace firenet
