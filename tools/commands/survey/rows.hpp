#pragma once

#include <map>

#include "commands/survey/question.hpp"

namespace firenet {

// The boards of one group or, if an extreme is sought, those of them that reach it.
struct Row {
  Value extreme;  // Empty if none is sought.
  std::uint64_t count;
  Board smallest;
  std::vector<mpz_class> sums = {};  // Of each measure whose mean is sought.

  bool operator==(const Row&) const = default;
  mpq_class mean(std::size_t m) const { return sums[m] / mpq_class(count); }
};

// Without an exponent, in as many digits as a double needs. A larger one is cut to a whole number.
std::string as_decimal(const mpq_class& mean);

// The findings of a survey. They add up to the same in any order.
class Rows {
 public:
  using Key = std::vector<Value>;  // The values of the measures that the boards are grouped by.

  void add(const Question& question, const Key& key, const Row& row);
  void add(const Question& question, const Rows& other);

  // In rising order.
  const std::map<Key, Row>& all() const { return rows_; }

  // Throws a LimitError, with advice, if they are too many to keep.
  void require_room() const;

 private:
  std::map<Key, Row> rows_;
  std::int64_t cells_ = 0;  // Of their boards.
};

}  // namespace firenet
