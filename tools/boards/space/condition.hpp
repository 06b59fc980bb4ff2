#pragma once

#include <optional>
#include <string>

#include <firenet/space.hpp>

#include "boards/measure/measure.hpp"
#include "boards/space/part.hpp"

namespace firenet {

// Those of a selection. A stored job has only their names and fingerprints.
const std::vector<Measure>& own_measures_of(const Selection& selection);
void set_own_measures(Selection& selection, std::vector<Measure> measures);

// What --where asks of a board: that a measure lies in a range.
class Condition {
 public:
  // "guards=2", "open=3..5", "open=3.." or "sign=..-1"; a dash may stand for the dots. Throws
  // InputError, also for "sign=-1" if that measure is a user's own and so can be negative.
  Condition(std::string_view text, const std::vector<Measure>& own);
  Condition(std::string_view measure, Interval<int> range)
      : measure_(find_measure(measure)), low_(range.low), high_(range.high) {}

  const Measure& measure() const { return measure_; }
  const std::optional<mpz_class>& high() const { return high_; }
  // The same for all ways to type it.
  std::string text() const;
  // For a verdict.
  std::string words() const;

  template <class Number>
  bool holds(const Number& value) const {
    return (!low_ || value >= *low_) && (!high_ || value <= *high_);
  }

  // How far the value is from one for which it holds.
  mpz_class distance(const mpz_class& value) const {
    return holds(value) ? mpz_class(0) : mpz_class(abs(value - (low_ > value ? *low_ : *high_)));
  }

  // Throws LimitError if the measure cannot take the part.
  Sieve sieve(const Part& part) const;

 private:
  Measure measure_;
  std::optional<mpz_class> low_;
  std::optional<mpz_class> high_;
};

std::vector<Condition> conditions_of(const Selection& selection);

// A condition on the open cells comes before any measure that has limits.
int most_open_of(const Selection& selection);

// Throws InputError for `holes` on a family, where its user must mean another measure.
void require_meaningful(const Measure& measure, const Selection& selection);

// Throws a LimitError, with advice, unless the measure takes every board of the part.
void require_takes(const Measure& measure, const Part& part);

}  // namespace firenet
