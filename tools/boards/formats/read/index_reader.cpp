#include "boards/formats/read/index_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <set>
#include <unistd.h>

#include "boards/formats/read/read_file.hpp"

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

// The parts of a text between any of the marks. A mark within quotes does not count.
std::vector<std::string> split_at(std::string_view marks, std::string_view text) {
  std::vector<std::string> parts(1);
  for (bool is_quoted = false; const char c : text) {
    is_quoted ^= c == '"';
    if (is_quoted || marks.find(c) == marks.npos) {
      parts.back() += c;
    } else {
      parts.emplace_back();
    }
  }
  return parts;
}

std::string without_export_marks(std::string word) {
  std::erase(word, '"');
  word.erase(0, word.find_first_not_of(" \t"));
  word.erase(word.find_last_not_of(" \t") + 1);
  // As pandas writes whole numbers. Three zeros could be thousands.
  if (word.ends_with(".0") || word.ends_with(".00")) word.erase(word.rfind('.'));
  if (has_thousands(word)) std::erase(word, ',');
  return word;
}

// Commas, semicolons or else tabs divide a line into cells, and blanks a cell into words.
struct Words {
  explicit Words(const std::string& text) {
    const bool has_commas = text.find_first_of(",;") != text.npos;
    int empty = 0;  // The cells since the last word.
    for (const std::string& cell : split_at(has_commas ? ",;" : "\t", text)) {
      ++cells;
      const std::size_t before = all.size();
      for (const std::string& typed : split_at(" \t", cell)) {
        if (std::string word = without_export_marks(typed); !word.empty())
          all.push_back(std::move(word));
      }
      if (all.size() == before) {
        ++empty;
        continue;
      }
      if (before == 0) margins.first = empty;
      if (before > 0 && empty > 0) has_gap = true;
      empty = 0;
    }
    margins.second = empty;
  }

  std::vector<std::string> all;
  int cells = 0;
  bool has_gap = false;         // An empty cell between two others.
  std::pair<int, int> margins;  // The empty cells before its first word, and after its last.
};

std::string as_utf8(const Line& line) {
  std::string text;
  for (const char32_t c : line.text) text += is_blank(c) && c != '\t' ? " " : to_utf8(c);
  return text;
}

// A board in other symbols, or one of its rows, has few different ones.
bool may_be_a_board(const std::vector<std::string>& words, int cells) {
  std::u32string symbols = from_utf8(fmt::format("{}", fmt::join(words, "")));
  const bool has_rows = std::erase(symbols, U'/') > 0;
  const std::size_t different = std::set(symbols.begin(), symbols.end()).size();
  return (different <= 2 && symbols.size() > 2) ||
         (different <= 3 && (has_rows || std::ssize(symbols) >= cells));
}

// "0,1,2", as pandas writes it above columns that have no names.
bool numbers_its_columns(const std::string& text, const Words& words) {
  std::vector<int> numbers(words.all.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers.size() > 1 && text == fmt::format("{}", fmt::join(numbers, ","));
}

// A header of several columns is no title, since only some of those would hold indices. Nor is a
// word for a missing value.
bool is_title(const Line& line, const std::vector<std::string>& fields, int cells) {
  if (line.number > kMostTitleLines || may_be_a_board(fields, cells)) return false;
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

// Without quotes, 1,234 and 12,0 may each be two indices, or one number of a spreadsheet.
void refuse_one_or_more(const std::string& text) {
  const auto refuse = [](const std::string& typed, const std::string& one) {
    throw input_error(
        "{} could be one index or several; write {} for one, or put a space after each comma",
        typed, one);
  };
  for (const std::string& word : split_at(" \t;", text)) {
    std::vector<std::string> groups = split_at(",", word);
    std::erase(groups, "");
    const std::string typed = fmt::format("{}", fmt::join(groups, ","));
    if (has_thousands(typed)) refuse(typed, fmt::format("{}", fmt::join(groups, "")));
    if (groups.size() == 2 && std::ranges::all_of(groups[0], is_ascii_digit) &&
        groups[1].find_first_not_of('0') == std::string::npos)
      refuse(typed, groups[0]);
  }
}

// Nobody writes an index with a leading zero after another, unless both are one number: 1 034.
void refuse_spaced_thousands(const std::vector<std::string>& words) {
  if (words.size() < 2 || !words[1].starts_with('0')) return;
  if (!has_thousands(fmt::format("{}", fmt::join(words, ",")))) return;
  throw input_error(
      "{} could be one index or several; write {} for one, or leave out the leading zeros",
      fmt::join(words, " "), fmt::join(words, ""));
}

void refuse_empty_cell(LineReader& lines, std::uint64_t number) {
  lines.fail(
      number, 0,
      fmt::format(
          "line {} has an empty cell, so the values after it would shift; fill it or remove it",
          number));
}

// `last` are the words of the last line before this one that had any.
void refuse_shifted_values(LineReader& lines, const Line& line, const Words& words,
                           const Words& last, std::uint64_t last_line) {
  // A spreadsheet writes the empty cell of a single column as a blank line.
  if (line.follows_blank && last.all.size() == 1) refuse_empty_cell(lines, last_line + 1);
  // Its rows have one length, and empty cells at their edge are harmless only as whole columns.
  if (words.cells == last.cells && words.margins != last.margins)
    refuse_empty_cell(lines, words.margins > last.margins ? line.number : last_line);
}

void note_empty_edge(LineReader& lines, const Line& line, const Words& words,
                     const Remarks& remarks) {
  if (words.margins == std::pair(0, 0) || line.text.find_first_of(U",;") == line.text.npos) return;
  remarks(lines.locate(line.number, 0, note("skipped the empty cells at the edge of the rows")));
}

}  // namespace

bool is_board_word(std::string_view word) {
  const auto cells = std::ranges::count_if(
      word, [](char c) { return std::string_view(".Xx#o@").find(c) != std::string_view::npos; });
  const auto slashes = std::ranges::count(word, '/');
  return std::ranges::none_of(word, is_ascii_digit) &&
         2 * cells + (slashes > 0 ? 1 : 0) > std::ssize(word) - slashes;
}

void for_each_line_of_indices(const std::string& path, int cells, const Remarks& remarks,
                              const std::function<void()>& flush,
                              const std::function<void(const std::vector<std::string>&)>& visit) {
  const File file = File::open_for_reading(path);
  const bool is_typed = isatty(file.descriptor()) != 0;
  // As symbols, the reader leaves the punctuation in its place.
  LineReader lines(bytes_of(file, flush), file.name(), Symbols({.hole = ",;\""}));
  std::optional<Words> last;  // Of the last line that had any.
  std::uint64_t last_line = 0;
  std::uint64_t empty_row = 0;  // The first since then that has cells.
  bool may_follow_header = false;
  for (const Line* line; (line = lines.peek()) != nullptr; lines.advance()) {
    const std::string text = as_utf8(*line);
    const Words words(text);
    // In quotes, it is how pandas writes the empty cell of a single column.
    if (words.all.empty() && empty_row == 0 && (last || text == R"("")")) empty_row = line->number;
    if (words.all.empty()) continue;
    if (!last && is_title(*line, words.all, cells)) {
      remarks(lines.locate(line->number, 0, note("skipped line {} as a title", line->number)));
      empty_row = 0;
      continue;
    }
    if (words.has_gap) refuse_empty_cell(lines, line->number);
    if (empty_row != 0 && !is_typed) refuse_empty_cell(lines, empty_row);
    if (last && !is_typed) refuse_shifted_values(lines, *line, words, *last, last_line);
    if (may_follow_header) {
      lines.fail(last_line, 0,
                 "this line could be indices, or a header that numbers the columns; for indices, "
                 "put a space after each comma, and remove a header");
    }
    if (!last) note_empty_edge(lines, *line, words, remarks);
    may_follow_header = !is_typed && !last && numbers_its_columns(text, words);
    try {
      refuse_narrow_spaces(lines.raw());
      refuse_one_or_more(text);
      refuse_spaced_thousands(words.all);
      visit(words.all);
    } catch (const InputError& error) {
      lines.fail(line->number, line->indent(), message_of(error));
    }
    last = words;
    last_line = line->number;
  }
}

}  // namespace firenet
