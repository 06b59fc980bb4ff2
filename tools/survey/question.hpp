#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/measure.hpp"
#include "system/message.hpp"

namespace firenet {

// What a survey asks: it groups the boards by some measures, and may seek the extreme of another
// one in each group.
struct Question {
  std::vector<Measure> by = {};
  std::optional<Measure> extreme = {};
  bool seeks_max = true;

  // Whether `value` is further towards the extreme than `other`.
  template <class Number>
  bool beats(const Number& value, const Number& other) const {
    return seeks_max ? other < value : value < other;
  }

  // All its measures, with that of the extreme last.
  std::vector<Measure> columns() const {
    std::vector<Measure> all = by;
    if (extreme) all.push_back(*extreme);
    return all;
  }

  // For the identity of a job.
  Message as_options() const;
};

}  // namespace firenet
