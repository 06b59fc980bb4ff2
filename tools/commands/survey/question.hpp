#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/message.hpp"
#include "boards/measure/measure.hpp"

namespace firenet {

// What a survey asks: it groups the boards by some measures. In each group it may seek the extreme
// of another one, or else the means of some.
struct Question {
  std::vector<Measure> by = {};
  std::optional<Measure> extreme = {};
  bool seeks_max = true;
  std::vector<Measure> means = {};

  // Whether `value` is further towards the extreme than `other`.
  template <class Number>
  bool beats(const Number& value, const Number& other) const {
    return seeks_max ? other < value : value < other;
  }

  // Those that have a value in each row, with that of the extreme last.
  std::vector<Measure> columns() const {
    std::vector<Measure> all = by;
    if (extreme) all.push_back(*extreme);
    return all;
  }

  std::vector<Measure> all_measures() const {
    std::vector<Measure> all = columns();
    all.insert(all.end(), means.begin(), means.end());
    return all;
  }

  // For the identity of a job.
  Message as_options() const;
};

inline std::string mean_column(const Measure& measure) { return "mean(" + measure.name + ")"; }

}  // namespace firenet
