#include "commands/table/export_source.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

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

namespace {

// One walk serves every kind: a flat table takes all its cells in one step.
constexpr std::string_view kModule = R"(// Fire Net: {title}.
// Written by 'firenet table build'. A JavaScript module without dependencies.
export const rows = {rows}, cols = {cols};

const BASE = {base}, LEAST = {least}, ENTRY_BITS = {entry_bits}, GAIN_BITS = {gain_bits};
// Step s reads the cells s * ALONG + i * ACROSS, for each i below WIDTH.
const STEPS = {steps}, WIDTH = {width}, ALONG = {along}, ACROSS = {across};
const DIGITS = {{ ".": 0, X: 1, x: 1, "#": 1{hole} }};

/**
 * The value of a board: a string of its cells in reading order, where . is open, and X, x or # a
 * wall{hole_help}. A / or a line end may follow every row. Any other text is a RangeError.
 */
export function lookup(cells) {{
  if (typeof cells !== "string") throw new TypeError("a board must be a string");
  const lines = cells.replace(/(\/|\r?\n)$/, "").split(/\/|\r?\n/);
  const length = lines.length === 1 ? rows * cols : cols;
  if (lines.length * length !== rows * cols || lines.some((line) => line.length !== length))
    throw new RangeError("the table holds boards of {rows}x{cols}");
  const digits = Array.from(lines.join(""), (cell) => DIGITS[cell]);
  if (digits.includes(undefined))
    throw new RangeError(`a cell must be one of ${{Object.keys(DIGITS).join(" ")}}`);
  return walk(digits);
}}

/**
 * The value at an index, a number or a BigInt. In base {base}, its digit (row * cols + col) is 1 for a
 * wall{hole_digit}. An index outside the table is a RangeError.
 */
export function lookupIndex(index) {{
  if (typeof index !== "bigint" && !Number.isSafeInteger(index))
    throw new (typeof index === "number" ? RangeError : TypeError)(
      "an index must be a whole number, and from 2^53 a BigInt");
  if (index < 0 || index > {last}n) throw new RangeError("an index must be from 0 to {last}");
  return walk(Array.from(BigInt(index).toString(BASE), Number).reverse());
}}

function walk(digits) {{
  let value = LEAST;
  for (let step = STEPS - 1, entry = 0; step >= 0; --step) {{
    for (let i = WIDTH - 1; i >= 0; --i)
      entry = entry * BASE + (digits[step * ALONG + i * ACROSS] ?? 0);
    value += bits(entry * ENTRY_BITS, GAIN_BITS);
    entry = bits(entry * ENTRY_BITS + GAIN_BITS, ENTRY_BITS - GAIN_BITS); // The next state.
  }}
  return value;
}}

function bits(first, count) {{
  let number = 0;
  for (let at = Math.ceil((first + count) / 8) - 1; at >= Math.floor(first / 8); --at)
    number = number * 256 + DATA.charCodeAt(at);
  return Math.floor(number / (1 << first % 8)) % 2 ** count;
}}

const DATA = atob(`)";

// Base64, whose padding atob() does not need.
void write_base64(OutputFile& file, std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto byte = [&](std::size_t at) {
    return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
  };
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    if (bit % 600 == 0) file.write("\n");
    file.write(kDigits.substr((byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63, 1));
  }
}

}  // namespace

void export_js(const TableHeader& header, std::string_view payload, OutputFile& file) {
  using namespace fmt::literals;
  const bool with_holes = header.radix.with_holes();
  file.write(fmt::format(
      fmt::runtime(kModule), "title"_a = title_of(header), "rows"_a = header.shape.rows(),
      "cols"_a = header.shape.cols(), "base"_a = header.radix.base(), "least"_a = header.least,
      "entry_bits"_a = header.entry_bits, "gain_bits"_a = header.gain_bits,
      "steps"_a = header.steps(), "width"_a = header.cells_in_step(),
      "along"_a = header.reads_columns() ? 1 : header.cells_in_step(),
      "across"_a = header.reads_columns() ? header.shape.cols() : 1, "last"_a = header.last_index(),
      "hole"_a = with_holes ? ", o: 2" : "", "hole_help"_a = with_holes ? "; o is a hole" : "",
      "hole_digit"_a = with_holes ? " and 2 for a hole" : ""));
  write_base64(file, payload);
  file.write("`.replace(/\\s/g, \"\"));  // The atob() of Node 16 refuses line ends.\n");
}

}  // namespace firenet
