#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <gmpxx.h>

#include "core/batch.hpp"

namespace firenet {

// One number, or the coefficients of a polynomial.
using Value = std::vector<mpz_class>;

// The values of the boards of a batch. A measure gives the narrowest kind that is sure to hold
// them.
using Bytes = std::vector<std::uint8_t>;
using Numbers = std::vector<std::int64_t>;
using Values = std::variant<Bytes, Numbers, std::vector<Value>>;

inline Value to_value(std::int64_t number) { return {mpz_class(number)}; }
inline const Value& to_value(const Value& value) { return value; }

inline Value value_at(const Values& values, std::size_t i) {
  return std::visit([&](const auto& list) -> Value { return to_value(list[i]); }, values);
}

// A polynomial has spaces between its coefficients.
inline std::string to_string(const Value& value) {
  std::string text;
  for (const mpz_class& number : value) text += (text.empty() ? "" : " ") + number.get_str();
  return text;
}

inline Values count_cells(const Batch& batch, Cell kind) {
  const auto count = [&](auto counts) -> Values {
    batch.count(kind, std::span(counts));
    return counts;
  };
  return batch.shape().cells() <= UINT8_MAX ? count(Bytes(batch.size()))
                                            : count(Numbers(batch.size()));
}

// Makes a measure of a function that takes one board, and returns a std::int64_t or a Value.
template <auto kOfBoard>
Values of_each_board(const Batch& batch) {
  Board spare(Shape(1, 1));
  std::vector<decltype(kOfBoard(spare))> values(batch.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = kOfBoard(batch.board(i, spare));
  return values;
}

}  // namespace firenet
