#include "commands/bench/gate.hpp"

#include <algorithm>
#include <cmath>

#include "commands/bench/bench.hpp"

namespace firenet::bench {
namespace {

// Fewer repetitions say too little of their noise in a single pass.
constexpr std::size_t kFewestForOnePass = 8;
// A plug-in that is above the limit in each of these passes is slower, whatever the noise.
constexpr std::size_t kPassesThatSettle = 7;

// The standard error of the ratio after one pass, from how far the repetitions are from it. That
// takes slow boards for noise too, which more passes then set right.
double error_among_repetitions(const std::vector<double>& plugin,
                               const std::vector<double>& baseline, double ratio) {
  if (plugin.size() < kFewestForOnePass) return HUGE_VAL;
  double squares = 0;
  double total = 0;
  for (std::size_t i = 0; i < plugin.size(); ++i) {
    squares += std::pow(plugin[i] - ratio * baseline[i], 2);
    total += baseline[i];
  }
  const auto count = static_cast<double>(plugin.size());
  return std::sqrt(squares * count / (count - 1)) / total;
}

// The standard deviation of a repetition's ratio, as a share of it, from how it changes between
// passes. For normal noise, that is 1.05 times the median change.
double scatter_among_passes(const Passes& plugin, const Passes& baseline) {
  std::vector<double> changes;
  for (std::size_t pass = 1; pass < plugin.size(); ++pass) {
    for (std::size_t i = 0; i < plugin[pass].size(); ++i) {
      const double before = plugin[pass - 1][i] / baseline[pass - 1][i];
      changes.push_back(std::abs(std::log(plugin[pass][i] / baseline[pass][i] / before)));
    }
  }
  return 1.05 * median_of(changes);
}

// The error of a quartile of n values is 1.36 times that of their mean.
double error_of_quartiles(const std::vector<double>& plugin, const std::vector<double>& baseline,
                          double scatter, std::size_t passes) {
  double squares = 0;
  double total = 0;
  for (std::size_t i = 0; i < plugin.size(); ++i) {
    squares += plugin[i] * plugin[i];
    total += baseline[i];
  }
  return 1.36 * scatter * std::sqrt(squares / static_cast<double>(passes)) / total;
}

// The seconds for all the boards of each repetition.
std::vector<double> totals_of(const Passes& passes, const std::vector<std::uint64_t>& boards) {
  std::vector<double> totals = settled_times(passes);
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] *= static_cast<double>(boards[i]);
  return totals;
}

}  // namespace

std::vector<double> settled_times(const Passes& passes) {
  std::vector<double> settled;
  for (std::size_t i = 0; i < passes.at(0).size(); ++i) {
    std::vector<double> timings;
    for (const std::vector<double>& pass : passes) timings.push_back(pass[i]);
    std::ranges::sort(timings);
    settled.push_back(timings[(timings.size() - 1) / 4]);
  }
  return settled;
}

Comparison compare(const Passes& plugin, const Passes& baseline,
                   const std::vector<std::uint64_t>& boards, double max_ratio) {
  const std::vector<double> own = totals_of(plugin, boards);
  const std::vector<double> base = totals_of(baseline, boards);
  const std::size_t passes = plugin.size();
  std::vector<double> of_passes(passes);
  for (std::size_t pass = 0; pass < passes; ++pass)
    of_passes[pass] = mean_of(plugin[pass], boards) / mean_of(baseline[pass], boards);
  const double settled =
      mean_of(settled_times(plugin), boards) / mean_of(settled_times(baseline), boards);
  // Code that is slow at random, on other boards in each pass, shows only in the whole passes.
  const double ratio = std::max(settled, median_of(of_passes));
  const double noise =
      3 * (passes == 1
               ? error_among_repetitions(own, base, ratio)
               : error_of_quartiles(own, base, scatter_among_passes(plugin, baseline), passes));

  std::size_t worst = 0;
  for (std::size_t i = 1; i < own.size(); ++i) {
    if (own[i] / base[i] > own[worst] / base[worst]) worst = i;
  }
  using enum Comparison::Finding;
  const bool is_slower = passes > 1 && std::ranges::min(of_passes) > max_ratio &&
                         (ratio - noise > max_ratio || passes >= kPassesThatSettle);
  const auto finding = ratio + noise <= max_ratio ? within : is_slower ? slower : in_doubt;
  return {finding, ratio, noise, worst};
}

}  // namespace firenet::bench
