// A measure is a number or a polynomial of a board, such as its answer or its guards. measure.cpp
// has the table of the built-in ones, and algorithms.hpp lists the functions behind them. A user's
// own measure is the same type, with a fingerprint.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/system/fingerprint.hpp"
#include "base/text/rows.hpp"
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

// A number or a polynomial of a board. The built-in ones are the rows of a table in measure.cpp,
// from which --by, --max, --min, --where, --measures and the help follow.
struct Measure {
  enum class Kind {
    number,
    count,  // A number that can pass 2^53.
    polynomial
  };

  std::string name;
  std::string help;
  std::function<Values(const Batch&)> of;  // Many threads may call it at once.
  Kind kind = Kind::number;

  Limits limits = {};
  // If its work grows as this number to the power of the narrow side, long boards are limited too.
  int states_per_column = 1;
  int few_open = -1;  // A board with up to this many open cells is within the limits.
  // If a board's value follows from those of its components, this joins two of them. The limits are
  // then those of each component.
  Value (*join)(const Value&, const Value&) = nullptr;
  std::string past_limits = {};  // What a refusal advises.
  // No board of a shape has a higher value. Null if no such bound is known.
  int (*most)(Shape) = nullptr;
  int least = 0;  // Of a built-in measure.
  bool depends_on_orientation = false;
  // A user's plug-in may have its name, since it could in a release that lacked this measure.
  bool yields_its_name = false;
  // Only a user's own measure has one. Its values may be negative.
  std::optional<Fingerprint> fingerprint = std::nullopt;
  std::string built_with = {};  // Of a count of steps, the compiler and its flags.

  bool is_builtin(std::string_view its_name) const { return name == its_name && !fingerprint; }

  bool takes(Shape shape, int open) const;
  // Throws a LimitError that ends in `advice`, unless it takes all boards of the shape that have up
  // to `open` open cells.
  void require(Shape shape, int open, bool has_holes, std::string_view advice) const;
  void require(const Board& board) const;

  // Throws LimitError past its limits.
  Value of_board(const Board& board) const;

  Field field_of(const Value& value) const;
  // As JSON text: a number, a string, or a list of strings.
  std::string json_of(const Value& value) const;
};

// With the name of a plug-in after it, this names the count of its steps.
inline constexpr std::string_view kStepsPrefix = "steps:";

// Cheapest first.
const std::vector<Measure>& measures();

// Whether a built-in measure has that name, and does not yield it.
bool is_reserved_measure(std::string_view name);

// Throws an InputError that lists the names. A user's `own` measures come first.
const Measure& find_measure(std::string_view name, const std::vector<Measure>& own = {});

// The names in lists such as "a,b,c", where the name of a user's measure may hold commas.
std::vector<std::string> measure_names(const std::vector<std::string>& lists,
                                       const std::vector<Measure>& own);

// Whatever the solver returns, as a user's own measure.
Measure as_measure(const std::shared_ptr<const Solver>& solver, const Fingerprint& fingerprint);

}  // namespace firenet
