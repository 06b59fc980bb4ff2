// A measure of all boards of a shape, in the order of their indices.
#pragma once

#include <algorithm>
#include <functional>

#include "base/system/progress.hpp"
#include "boards/measure/measure.hpp"
#include "commands/table/format.hpp"

namespace firenet {

struct ValueRange {
  int least = INT32_MAX;
  int most = INT32_MIN;

  void add(const std::vector<int>& values) {
    for (const int value : values) {
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
};

// Some consecutive boards.
struct ValueRun {
  std::uint64_t first;
  std::vector<int> values;
  std::vector<int> stored;  // What `look_up` gave for them, if there is one.
};

// Measures the boards in parallel, and hands them to take() in order. Throws LimitError for a value
// that no table holds.
void for_all_values(const TableContents& contents, const Measure& measure, const std::string& stage,
                    const Context& context, const std::function<void(const ValueRun&)>& take,
                    const std::function<std::vector<int>(const Batch&)>& look_up = nullptr);

// Tries the measure on random boards. Throws LimitError if building and checking would take too
// long, and otherwise returns the contents, with the range of the values that it saw.
TableContents try_measure(Shape shape, Radix radix, const Measure& measure, const Context& context);

}  // namespace firenet
