#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <gmpxx.h>

namespace firenet {

// What a measure says of a board: one number, or the coefficients of a polynomial, of any size.
//
// A survey copies and compares a value for every board. So the numbers are packed into a string
// whose bytes sort as they do, and a small polynomial needs no memory of its own.
class Value {
 public:
  Value() = default;
  Value(std::int64_t number) { push_back(number); }
  explicit Value(const std::vector<mpz_class>& numbers);

  void push_back(std::int64_t number);

  bool empty() const { return bytes_.empty(); }
  std::vector<mpz_class> numbers() const;
  // The first.
  mpz_class number() const { return numbers().front(); }

  bool operator==(const Value&) const = default;
  auto operator<=>(const Value&) const = default;
  std::size_t hash() const { return std::hash<std::string>()(bytes_); }

 private:
  std::string bytes_;
};

// A polynomial has spaces between its coefficients.
std::string to_string(const Value& value);

}  // namespace firenet

template <>
struct std::hash<firenet::Value> {
  std::size_t operator()(const firenet::Value& value) const { return value.hash(); }
};
