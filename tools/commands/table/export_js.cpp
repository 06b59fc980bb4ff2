#include <fmt/format.h>

#include "commands/table/export_source.hpp"

namespace firenet {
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
  file.write("`);\n");
}

}  // namespace firenet
