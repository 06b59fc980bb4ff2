#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "boards/measure/value.hpp"
#include "core/batch.hpp"

namespace firenet {

// The values of the boards of a batch. A measure gives the narrowest kind that is sure to hold
// them.
using Bytes = std::vector<std::uint8_t>;
using Numbers = std::vector<std::int64_t>;
using Values = std::variant<Bytes, Numbers, std::vector<Value>>;

inline Value value_at(const Values& values, std::size_t i) {
  return std::visit([&](const auto& list) -> Value { return list[i]; }, values);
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
