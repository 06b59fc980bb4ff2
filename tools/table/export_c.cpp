#include <fmt/format.h>

#include "table/export.hpp"
#include "table/table_file.hpp"

namespace firenet {
namespace {

constexpr std::string_view kOpening =
    R"(/* Fire Net: the most blockhouses that each {rows}x{cols} layout holds.
 * Written by 'firenet table build'. Valid as C99 and as C++. */
#ifndef FIRENET_{rows}X{cols}_H
#define FIRENET_{rows}X{cols}_H

#include <stdint.h>

/* {meaning} */
static const {type} {name}_data[{size}] = {{)";

constexpr std::string_view kEnding = R"(
}};

/* Bit (row * {cols} + col) of the index is set for a wall. Returns -1 outside the space. */
static inline int {name}_answer(uint64_t index) {{
{body}}}

#endif
)";

// Only tables of four-bit entries are small enough to export.
constexpr std::string_view kFlatBody = R"(  if (index >> {cells}) return -1;
  return ({name}_data[index / 2] >> (index % 2 * 4)) & 15;
)";

constexpr std::string_view kCompactBody = R"(  uint32_t step = 0;
  int answer = 0;
{guard}  for (int {line} = {lines} - 1; {line} >= 0; --{line}) {{
{walls}    step = {name}_data[((step >> 8) << {width}) + walls];
    answer += (int)(step & 255);
  }}
  return answer;
)";

constexpr std::string_view kWallsOfRow =
    "    const uint64_t walls = (index >> (row * {1})) & ((1u << {1}) - 1);\n";
constexpr std::string_view kWallsOfCol = R"(    uint64_t walls = 0;
    for (int row = 0; row < {0}; ++row) walls |= ((index >> (row * {1} + col)) & 1) << row;
)";

std::string compact_body(Shape shape, const std::string& name) {
  using namespace fmt::literals;
  const bool by_rows = shape.cols() == shape.narrow_side();
  const std::string guard = shape.cells() < kMaxLayoutCells
                                ? fmt::format("  if (index >> {}) return -1;\n", shape.cells())
                                : "";
  const std::string walls =
      fmt::format(fmt::runtime(by_rows ? kWallsOfRow : kWallsOfCol), shape.rows(), shape.cols());
  return fmt::format(fmt::runtime(kCompactBody), "guard"_a = guard, "walls"_a = walls,
                     "line"_a = by_rows ? "row" : "col", "lines"_a = shape.long_side(),
                     "width"_a = shape.narrow_side(), "name"_a = name);
}

template <class Value>
void write_values(OutputFile& file, std::span<const Value> values) {
  constexpr std::size_t kValuesInLine = sizeof(Value) == 1 ? 24 : 12;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % kValuesInLine == 0) file.write("\n");
    file.write(fmt::format_int(values[i]).c_str());
    file.write(",");
  }
}

}  // namespace

void export_c(const Table& table, OutputFile& file) {
  using namespace fmt::literals;
  const TableFile& stored = file_of(table);
  const Shape shape = table.shape();
  const std::string name = "firenet_" + to_string(shape);
  const bool is_compact = table.is_compact();
  const std::uint64_t size = is_compact ? stored.header().entries : stored.header().payload_bytes();
  file.write(fmt::format(
      fmt::runtime(kOpening), "rows"_a = shape.rows(), "cols"_a = shape.cols(), "name"_a = name,
      "size"_a = size, "type"_a = is_compact ? "uint32_t" : "uint8_t",
      "meaning"_a = is_compact ? "For each state and line of walls: next state * 256 + gain."
                               : "Two answers a byte. The even index has the low half."));
  if (is_compact) {
    write_values(file, stored.transitions());
  } else {
    write_values(file, std::span(stored.payload(0, size), size));
  }
  const std::string body =
      is_compact ? compact_body(shape, name)
                 : fmt::format(fmt::runtime(kFlatBody), "cells"_a = shape.cells(), "name"_a = name);
  file.write(fmt::format(fmt::runtime(kEnding), "cols"_a = shape.cols(), "name"_a = name,
                         "body"_a = body));
}

}  // namespace firenet
