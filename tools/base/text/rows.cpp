#include "base/text/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <map>
#include <sstream>

#include <fmt/ranges.h>

#include "base/text/json.hpp"
#include "base/text/printable.hpp"

namespace firenet {
namespace {

// Any text of a user stays text.
std::string in_csv(const Field& field) {
  return field.type == Field::Type::text ? csv_field(field.text) : field.text;
}

std::string in_markdown(const Field& field) {
  if (field.type == Field::Type::board) return '`' + field.text + '`';
  std::string text;
  for (const char c : printable(field.text)) {
    if (std::string_view(R"(\`*_[]<>|&~^$@)").find(c) != std::string_view::npos) text += '\\';
    text += c;
  }
  return text;
}

// Braces keep a character from a ligature, and from the \\ of the row before.
std::string in_latex(const Field& field) {
  if (field.type == Field::Type::board) return "\\texttt{" + field.text + '}';
  static const std::map<char, std::string_view> escapes = {{'#', "\\#"},
                                                           {'$', "\\$"},
                                                           {'%', "\\%"},
                                                           {'&', "\\&"},
                                                           {'_', "\\_"},
                                                           {'{', "\\{"},
                                                           {'}', "\\}"},
                                                           {'[', "{[}"},
                                                           {'*', "{*}"},
                                                           {'-', "{-}"},
                                                           {'"', "\\texttt{\\char34}"},
                                                           {'\\', "\\textbackslash{}"},
                                                           {'^', "\\textasciicircum{}"},
                                                           {'~', "\\textasciitilde{}"},
                                                           {'<', "\\textless{}"},
                                                           {'>', "\\textgreater{}"},
                                                           {'|', "\\textbar{}"},
                                                           {'`', "\\textasciigrave{}"},
                                                           {'\'', "\\textquotesingle{}"}};
  if (field.type != Field::Type::text)
    return field.text.starts_with('-') ? "$-$" + field.text.substr(1) : field.text;
  std::string text;
  for (const char c : printable(field.text))
    text += escapes.contains(c) ? escapes.at(c) : std::string_view(&c, 1);
  return text;
}

// How a format writes a line of fields.
struct LineStyle {
  std::string (*write)(const Field&);
  std::string_view start;
  std::string_view between;
  std::string_view end;

  std::string line(const std::vector<Field>& fields) const {
    std::vector<std::string> written;
    for (const Field& field : fields) written.push_back(write(field));
    return fmt::format("{}{}{}\n", start, fmt::join(written, between), end);
  }
  std::string head(const Rows& rows) const {
    return line({rows.columns.begin(), rows.columns.end()});
  }
  std::string body(const Rows& rows) const {
    std::string text;
    for (const std::vector<Field>& row : rows.rows) text += line(row);
    return text;
  }
};

// One mark for each column. Numbers are flush right.
std::string alignments(const Rows& rows, std::string_view left, std::string_view right) {
  std::string marks;
  for (std::size_t i = 0; i < rows.columns.size(); ++i) {
    const bool has_numbers = std::ranges::any_of(rows.rows, [&](const std::vector<Field>& row) {
      using enum Field::Type;
      return row[i].type == plain || row[i].type == decimal || row[i].type == large;
    });
    marks += has_numbers ? right : left;
  }
  return marks;
}

Json json_of_field(const Field& field) {
  if (field.type == Field::Type::plain) return Json::parse(field.text);
  if (field.type == Field::Type::decimal) return field.decimal();
  return field.type == Field::Type::polynomial ? Json(field.coefficients()) : Json(field.text);
}

// Of UTF-8 text.
std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

double Field::decimal() const {
  double number = HUGE_VAL;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::vector<std::string> Field::coefficients() const {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool is_row_format(const std::string& format) {
  return std::ranges::count(kRowFormats, format) != 0;
}

std::string render(const Rows& rows, const std::string& format) {
  if (format == "md") {
    const LineStyle style{in_markdown, "| ", " | ", " |"};
    return style.head(rows) + '|' + alignments(rows, "---|", "--:|") + '\n' + style.body(rows);
  }
  if (format == "tex") {
    const LineStyle style{in_latex, "", " & ", " \\\\"};
    return fmt::format(
        "% This needs "
        "\\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n{}"
        "\\bottomrule\n\\end{{tabular}}\n",
        alignments(rows, "l", "r"), style.head(rows), style.body(rows));
  }
  const LineStyle style{in_csv, "", ",", ""};
  return style.head(rows) + style.body(rows);
}

Json json_of(const Rows& rows) {
  Json list = Json::array();
  for (const std::vector<Field>& row : rows.rows) {
    Json& entry = list.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) entry[rows.columns[i]] = json_of_field(row[i]);
  }
  return list;
}

std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::vector<std::string> in_columns(const std::vector<std::vector<std::string>>& cells,
                                    std::size_t flush_left) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& line : cells) {
    widths.resize(std::max(widths.size(), line.size()));
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], characters_in(line[i]));
  }
  std::vector<std::string> lines;
  for (const std::vector<std::string>& line : cells) {
    std::string& text = lines.emplace_back();
    for (std::size_t i = 0; i < line.size(); ++i)
      text +=
          fmt::format(fmt::runtime(i < flush_left ? "  {:<{}}" : "  {:>{}}"), line[i], widths[i]);
  }
  return lines;
}

}  // namespace firenet
