#pragma once

#include <optional>
#include <string>

#include <firenet/space.hpp>

#include "measure/measure.hpp"
#include "space/part.hpp"
#include "system/progress.hpp"

namespace firenet {

// What --where asks of a board: that a measure lies in a range.
class Condition {
 public:
  // "guards=2", "open=3-5", "open=3-" or "open=-5". Throws InputError.
  explicit Condition(std::string_view text);
  Condition(std::string_view measure, Interval<int> range)
      : measure_(&find_measure(measure)), low_(range.low), high_(range.high) {}

  const Measure& measure() const { return *measure_; }
  // The same for all ways to type it.
  std::string text() const;

  template <class Number>
  bool holds(const Number& value) const {
    return value >= low_ && (!high_ || value <= *high_);
  }

  // Throws LimitError if the measure cannot take the part.
  Sieve sieve(const Part& part) const;

 private:
  const Measure* measure_;
  mpz_class low_;
  std::optional<mpz_class> high_;
};

// `unique` keeps one orientation of each board, and some measures differ between orientations.
void warn_if_orientation_matters(const Measure& measure, const Selection& selection,
                                 const Remarks& remarks);

// Throws a LimitError, with advice, unless the measure takes every board of the part.
void require_takes(const Measure& measure, const Part& part);

}  // namespace firenet
