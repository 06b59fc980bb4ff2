#include "base/text/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <sstream>

#include "base/text/json.hpp"

namespace firenet {
namespace {

std::string csv_line(const std::vector<Field>& fields) {
  std::string line;
  for (const Field& field : fields)
    line += (field.type == Field::Type::text ? csv_field(field.text) : field.text) + ',';
  line.back() = '\n';
  return line;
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

std::string to_csv(const Rows& rows) {
  std::string text = csv_line({rows.columns.begin(), rows.columns.end()});
  for (const std::vector<Field>& row : rows.rows) text += csv_line(row);
  return text;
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
