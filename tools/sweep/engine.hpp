#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <firenet/sweep.hpp>

namespace firenet {

// Below this, every count is exact as a JSON number.
inline constexpr std::uint64_t kSweepLimit = std::uint64_t{1} << 53;

// Indices of layouts, or numbers of draws in a sample.
struct Range {
  std::uint64_t begin;
  std::uint64_t end;

  std::uint64_t size() const { return end - begin; }
};

// The layouts in the space or the sample. Throws LimitError from kSweepLimit up.
std::uint64_t sweep_size(Shape shape, const std::optional<Sample>& sample);

// A report of no layouts, for solvers that are checked as sweep() describes.
SpaceReport empty_report(Shape shape, const std::vector<const Solver*>& solvers);

// Adds the candidate to a sorted list if it is among the three smallest.
void keep_if_small(std::vector<Counterexample>& smallest, const Counterexample& candidate);

// Adds a report of other layouts, by the same solvers. The order of adding does not matter.
void add_report(SpaceReport& total, const SpaceReport& part);

// Sweeps the rest of `range`, whose first report.layouts layouts are in the report already. It
// works in rounds of a fraction of a second. After each, the report again covers an unbroken start
// of the range, and `after_round` is called, on the calling thread; it may throw to stop the sweep.
void continue_sweep(SpaceReport& report, const std::vector<const Solver*>& solvers, Range range,
                    const SweepOptions& options, const std::function<void()>& after_round);

}  // namespace firenet
