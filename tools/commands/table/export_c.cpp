#include <algorithm>
#include <cctype>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "commands/table/export_source.hpp"

namespace firenet {
namespace {

constexpr std::string_view kOpening = R"(/* Fire Net: {title}.
 * Written by 'firenet table build'. Valid as C99 and as C++.
 * Each file that calls these functions gets a copy of the data. For one copy in a program, include
 * this in one file, and let that file offer a function of its own that calls them. */
#ifndef {guard}
#define {guard}

#include <stdint.h>

/* {meaning} */
static const uint{bits}_t {data}[{size}] = {{)";

constexpr std::string_view kEnding = R"(
}};

/* {index}
 * Returns {refusal} outside the space. */
static inline {type} {name}(uint64_t index) {{
{body}}}

/* The length of the / or the line end at the start of a text, or 0. */
static inline int {name}_gap(const char* text) {{
  return text[0] == '\r' && text[1] == '\n' ? 2 : text[0] == '/' || text[0] == '\n';
}}

/* The value of a string of {cells} cells in reading order: . is open, and X, x or # a wall{hole_help}.
 * A / or a line end may follow every row. Returns {refusal} for any other text. */
static inline {type} {name}_of(const char* cells) {{
  uint64_t index = 0, unit = 1;
  int gap = 0;
  if (!cells) return {refusal};
  for (int cell = 0; cell < {cells}; ++cell, ++cells, unit *= {base}) {{
    if (cell > 0 && cell % {cols} == 0) {{
      const int here = {name}_gap(cells);
      if (cell > {cols} && (here == 0) != (gap == 0)) return {refusal};
      cells += gap = here;
    }}
    if (*cells == 'X' || *cells == 'x' || *cells == '#') index += unit;
{hole_case}    else if (*cells != '.') return {refusal};
  }}
  return cells[{name}_gap(cells)] == '\0' ? {name}(index) : {refusal};
}}

#endif
)";

// The digits of the index that a step reads. A compiler turns these divisions into cheaper work.
std::string digits_in_c(const TableHeader& header, int step) {
  const auto digits = [&](int first, int count) {
    return fmt::format("index / {}u % {}", header.radix.fillings(first),
                       header.radix.fillings(count));
  };
  const int cells = header.cells_in_step();
  if (!header.reads_columns()) return digits(step * cells, cells);
  std::vector<std::string> terms;
  for (int row = 0; row < cells; ++row)
    terms.push_back(fmt::format("{} * {}", digits(row * header.shape.cols() + step, 1),
                                header.radix.fillings(row)));
  return fmt::format("{}", fmt::join(terms, " + "));
}

// An int may have 16 bits, as on a microcontroller. With a negative value, the refusal is
// INT32_MIN.
std::string_view type_in_c(const TableHeader& header) {
  return header.least < 0 || header.most > INT16_MAX ? "int32_t" : "int";
}

std::string body_in_c(const TableHeader& header, const std::string& data,
                      std::string_view refusal) {
  std::string body = fmt::format("  int64_t value = {};\n", header.least);
  if (header.is_compact) body += "  uint64_t entry = 0;\n";
  if (header.last_index() < UINT64_MAX)
    body += fmt::format("  if (index > {}u) return {};\n", header.last_index(), refusal);
  if (header.is_compact) {
    for (int step = header.steps() - 1; step >= 0; --step) {
      body += fmt::format(
          "  entry = {}[(entry >> {}) * {} + {}];\n  value += (int64_t)(entry & {}u);\n", data,
          header.gain_bits, header.entries_of_a_state(), digits_in_c(header, step),
          header.gain_mask());
    }
  } else if (header.entry_bits < 8) {
    body += fmt::format("  value += ({0}[index / {1}] >> (index % {1} * {2})) & {3};\n", data,
                        8 / header.entry_bits, header.entry_bits, header.gain_mask());
  } else {
    body += fmt::format("  value += {}[index];\n", data);
  }
  return body + fmt::format("  return ({})value;\n", type_in_c(header));
}

void write_numbers(OutputFile& file, std::string_view payload, std::size_t bytes) {
  const std::size_t in_line = bytes == 1 ? 24 : 12;
  for (std::size_t i = 0; i < payload.size() / bytes; ++i) {
    std::uint64_t number = 0;
    std::memcpy(&number, &payload[i * bytes], bytes);
    if (i % in_line == 0) file.write("\n");
    file.write(fmt::format_int(number).c_str());
    file.write(number > INT64_MAX ? "u," : ",");
  }
}

}  // namespace

void export_c(const TableHeader& header, std::string_view payload, OutputFile& file) {
  using namespace fmt::literals;
  const bool with_holes = header.radix.with_holes();
  const std::string space =
      fmt::format("firenet_{}{}", to_string(header.shape), with_holes ? "_holes" : "");
  const std::string name = space + '_' + plain_name(header);
  const std::string stem = header.version() == 1 ? space : name;
  // Two tables can have one name. With one guard, the first would then answer for both.
  const std::string start = encode_header(header);
  std::string guard = fmt::format(
      "{}_{:016x}_H", stem,
      XXH3_64bits(start.data(), start.size()) ^ XXH3_64bits(payload.data(), payload.size()));
  for (char& c : guard) c = static_cast<char>(std::toupper(c));
  const int bytes = std::max(header.entry_bits / 8, 1);
  const std::string meaning =
      header.is_compact
          ? fmt::format("For each state and step: next state * {} + gain.", header.gain_mask() + 1)
          : fmt::format("Each value less the least, in {} bits, from the low end of a byte.",
                        header.entry_bits);
  file.write(fmt::format(fmt::runtime(kOpening), "title"_a = title_of(header), "guard"_a = guard,
                         "meaning"_a = meaning, "bits"_a = 8 * bytes, "data"_a = stem + "_data",
                         "size"_a = payload.size() / bytes));
  write_numbers(file, payload, bytes);

  const std::string_view refusal = header.least < 0 ? "INT32_MIN" : "-1";
  const std::string index = fmt::format(
      fmt::runtime(
          with_holes
              ? "Digit (row * {} + col) of the index, in base 3, is 1 for a wall and 2 for a hole."
              : "Bit (row * {} + col) of the index is set for a wall."),
      header.shape.cols());
  file.write(fmt::format(
      fmt::runtime(kEnding), "index"_a = index, "refusal"_a = refusal, "name"_a = name,
      "type"_a = type_in_c(header), "body"_a = body_in_c(header, stem + "_data", refusal),
      "cells"_a = header.shape.cells(), "cols"_a = header.shape.cols(),
      "base"_a = header.radix.base(), "hole_help"_a = with_holes ? "; o is a hole" : "",
      "hole_case"_a = with_holes ? "    else if (*cells == 'o') index += 2 * unit;\n" : ""));
}

}  // namespace firenet
