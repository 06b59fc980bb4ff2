#include "base/text/chart_axis.hpp"

#include <algorithm>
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

}  // namespace firenet
