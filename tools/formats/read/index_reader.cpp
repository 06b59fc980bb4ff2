#include "formats/read/index_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/read/read_file.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostTitleLines = 10;

bool is_ascii_digit(char32_t c) { return c >= '0' && c <= '9'; }

// Whether the digits are in groups of three, with commas between them: 1,234,567.
bool has_thousands(std::string_view text) {
  if (text.size() < 5 || text.size() % 4 == 0 || text[0] == '0') return false;
  for (std::size_t left = text.size(); const char c : text) {
    if (left-- % 4 == 0 ? c != ',' : !is_ascii_digit(c)) return false;
  }
  return true;
}

// Normalising would turn these into the plain spaces that set numbers apart.
void refuse_narrow_spaces(std::u16string_view raw) {
  for (std::size_t at = 1; at + 1 < raw.size(); ++at) {
    if ((raw[at] == 0xa0 || raw[at] == 0x2009 || raw[at] == 0x202f) &&
        is_ascii_digit(raw[at - 1]) && is_ascii_digit(raw[at + 1]))
      throw InputError(
          "a no-break or thin space between digits may group the thousands of one index; remove "
          "it, or put a plain space between two indices");
  }
}

// A line's fields. A separator within quotes stays in its field.
std::vector<std::string> fields_of(const std::u32string& text) {
  std::vector<std::string> fields(1);
  for (bool is_quoted = false; const char32_t c : text) {
    const bool separates = is_blank(c) || c == ',' || c == ';';
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (separates && (!is_quoted || (is_blank(c) && fields.back().empty()))) {
      fields.emplace_back();
    } else {
      fields.back() += to_utf8(c);
    }
  }
  for (std::string& field : fields) {
    field.erase(field.find_last_not_of(" \t") + 1);
    // As pandas writes whole numbers. Three zeros could be thousands.
    if (field.ends_with(".0") || field.ends_with(".00")) field.erase(field.rfind('.'));
    if (has_thousands(field)) std::erase(field, ',');
  }
  std::erase(fields, "");
  return fields;
}

// A header of several columns is no title, since only some of those would hold indices. Nor is a
// word for a missing value.
bool is_title(const Line& line, const std::vector<std::string>& fields) {
  const auto is_of_word = [](char c) {
    return std::isalpha(static_cast<unsigned char>(c)) != 0 || (c & 0x80) != 0;
  };
  constexpr std::array kMissing = {"NA", "NaN", "nan", "None", "null", "NULL", "N/A", "inf"};
  const std::string& first = fields[0];
  const std::size_t mark = line.text.find_first_of(U",;\t");
  const bool has_columns =
      mark != line.text.npos && line.text.find_first_not_of(U",;\t\" ", mark) != line.text.npos;
  return (first.starts_with('#')
              ? first.size() == 1
              : first.size() > 1 && is_of_word(first[0]) && is_of_word(first[1])) &&
         (first == "#" || !is_board_word(first)) && !has_columns &&
         std::ranges::count(kMissing, first) == 0;
}

// Without quotes, 1,234 and 12,0 are two indices, though a spreadsheet may have meant one.
bool may_be_one_number(const Line& line, const std::vector<std::string>& fields) {
  if (fields.size() < 2 || fields.size() > 7) return false;
  const std::string joined = fmt::format("{}", fmt::join(fields, ","));
  if (line.text.find(from_utf8(joined)) == line.text.npos)
    return fields[1].starts_with('0') && has_thousands(joined);
  return has_thousands(joined) ||
         (fields.size() == 2 && fields[1].find_first_not_of('0') == std::string::npos);
}

}  // namespace

bool is_board_word(std::string_view word) {
  const auto cells = std::ranges::count_if(
      word, [](char c) { return std::string_view(".Xx#o").find(c) != std::string_view::npos; });
  const auto slashes = std::ranges::count(word, '/');
  return std::ranges::none_of(word, is_ascii_digit) &&
         2 * cells + (slashes > 0 ? 1 : 0) > std::ssize(word) - slashes;
}

void for_each_line_of_indices(const std::string& path, const Remarks& remarks,
                              const std::function<void()>& flush,
                              const std::function<void(const std::vector<std::string>&)>& visit) {
  const File file = File::open_for_reading(path);
  // As symbols, the reader leaves the punctuation in its place.
  LineReader lines(bytes_of(file, flush), file.name(), Symbols({.hole = ",;\""}));
  bool has_begun = false;
  bool has_warned = false;
  for (const Line* line; (line = lines.peek()) != nullptr; lines.advance()) {
    const std::vector<std::string> fields = fields_of(line->text);
    if (fields.empty()) continue;
    if (!has_begun && line->number <= kMostTitleLines && is_title(*line, fields)) {
      remarks(lines.locate(line->number, 0, note("skipped line {} as a title", line->number)));
      continue;
    }
    has_begun = true;
    if (!has_warned && may_be_one_number(*line, fields)) {
      has_warned = true;
      remarks(lines.locate(
          line->number, 0,
          warning("read line {} as {} indices; if it is one, write its digits without separators",
                  line->number, fields.size())));
    }
    try {
      refuse_narrow_spaces(lines.raw());
      visit(fields);
    } catch (const InputError& error) {
      lines.fail(line->number, line->indent(), message_of(error));
    }
  }
}

}  // namespace firenet
