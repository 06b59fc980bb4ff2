// Results in rows and columns. A command builds its rows once, and each format has one renderer.
// That of Python is in python/jobs.cpp.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "base/text/json_fwd.hpp"

namespace firenet {

struct Field {
  enum class Type {
    text,
    board,  // On one line. For people, it is set in a typewriter font.
    plain,  // An integer or a boolean.
    decimal,
    large,      // An integer that can pass 2^53, and so is a string in JSON.
    polynomial  // Large integers, with spaces between them.
  };

  Type type = Type::text;
  std::string text;

  Field() = default;
  Field(Type its_type, std::string its_text) : type(its_type), text(std::move(its_text)) {}
  Field(const std::convertible_to<std::string_view> auto& words) : text(words) {}
  Field(std::integral auto number) : Field(Type::plain, fmt::to_string(number)) {}
  explicit Field(double number, std::string_view format = "{}")
      : Field(Type::decimal, fmt::format(fmt::runtime(format), number)) {}

  // The value of a decimal, and that of a polynomial.
  double decimal() const;
  std::vector<std::string> coefficients() const;
};

struct Rows {
  std::vector<std::string> columns;
  std::vector<std::vector<Field>> rows = {};

  void add(std::vector<Field> row) { rows.push_back(std::move(row)); }
};

// The formats of rows, besides JSON: CSV, a Markdown table, and a LaTeX tabular for booktabs.
inline const std::vector<std::string> kRowFormats = {"csv", "md", "tex"};
bool is_row_format(const std::string& format);
std::string render(const Rows& rows, const std::string& format);
// A list with an object for each row.
Json json_of(const Rows& rows);

// Any text as one field. A spreadsheet would run one that starts like a formula, so that gets a
// leading apostrophe.
std::string csv_field(std::string text);

// Lines of cells, padded so that they stand in columns. The first `flush_left` columns are flush
// left, and the others flush right.
std::vector<std::string> in_columns(const std::vector<std::vector<std::string>>& cells,
                                    std::size_t flush_left);

}  // namespace firenet
