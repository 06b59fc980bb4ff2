#include "boards/formats/read/preamble.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <unicode/uchar.h>

#include "base/system/message.hpp"

namespace firenet {

Gaps gaps_in(const Line& line) {
  Gaps gaps;
  int cells = 0;
  int separated = 0;
  // Since the last cell.
  int blanks = 0;
  int separators = 0;
  bool has_comma = false;
  for (const char32_t c : line.text) {
    if (is_blank(c)) {
      ++blanks;
      separators += c == '\t' || c == kFieldEnd ? 1 : 0;
      has_comma |= c == kFieldEnd;
      continue;
    }
    if (cells++ == 0) {
      gaps.fields_before = separators;
    } else {
      gaps.has_commas |= has_comma;
      gaps.has_touching |= blanks == 0;
      gaps.has_apart |= blanks != 0;
      if (separators > 1 && gaps.empty_field == 0)
        gaps.empty_field = gaps.fields_before + separated + 2;
      separated += separators > 0 ? 1 : 0;
    }
    blanks = separators = 0;
    has_comma = false;
  }
  gaps.has_fields = separated > 0 && separated == cells - 1;
  return gaps;
}

namespace {

constexpr std::int64_t kHuge = 100'000'000'000'000'000;

void skip_blanks(std::u32string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

// Takes a number, and the blanks after it, from the start of the text.
std::optional<std::int64_t> take_number(std::u32string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  std::int64_t value = 0;
  std::size_t length = 0;
  for (; length < text.size() && !is_blank(text[length]); ++length) {
    if (text[length] < '0' || text[length] > '9') return std::nullopt;
    value = std::min(kHuge, value * 10 + (text[length] - '0'));
  }
  if (length == 0) return std::nullopt;
  text.remove_prefix(length);
  skip_blanks(text);
  return negative ? -value : value;
}

}  // namespace

std::optional<SizeLine> parse_size_line(const Line& line) {
  if (line.had_decimals) return std::nullopt;
  std::u32string_view text = line.text;
  skip_blanks(text);
  const auto rows = take_number(text);
  if (!rows) return std::nullopt;
  if (text.empty()) return SizeLine{*rows, *rows, true};
  const auto cols = take_number(text);
  if (!cols || !text.empty()) return std::nullopt;
  return SizeLine{*rows, *cols, false};
}

namespace {

constexpr std::size_t kMaxTitleLines = 10;

struct Tally {
  std::int64_t cells = 0;
  std::int64_t others = 0;
};

bool is_letter(char32_t c) { return u_isalpha(static_cast<UChar32>(c)) != 0; }

std::size_t different_letters(const Line& line) {
  std::set<char32_t> letters;
  std::ranges::copy_if(line.text, std::inserter(letters, letters.end()), is_letter);
  return letters.size();
}

Tally tally(const Line& line, const Symbols& symbols) {
  Tally tally;
  for (const char32_t c : line.text) {
    if (!is_blank(c)) ++(symbols.cell_of(c) ? tally.cells : tally.others);
  }
  return tally;
}

bool is_row(const Line* line, std::int64_t cols, const Symbols& symbols) {
  if (line == nullptr) return false;
  const auto [cells, others] = tally(*line, symbols);
  return cells == cols && others == 0;
}

// How many columns a line numbers from 0, as pandas does. 0 if it is any other line.
std::int64_t numbered_columns(const Line& line) {
  std::string numbers;
  for (const char32_t c : line.text) {
    if (!is_blank(c) || (!numbers.empty() && numbers.back() != ' '))
      numbers += is_blank(c) ? " " : to_utf8(c);
  }
  numbers += numbers.ends_with(' ') ? "" : " ";
  std::string expected;
  std::int64_t columns = 0;
  while (expected.size() < numbers.size()) expected += std::to_string(columns++) + ' ';
  return numbers == expected && columns > 1 ? columns : 0;
}

// A spreadsheet's row in which a few cells hold something else, such as #REF!.
bool has_mostly_cell_fields(const Line& line, std::int64_t cols, const Symbols& symbols) {
  std::vector<std::u32string> fields(1);
  for (const char32_t c : line.text) {
    if (c == kFieldEnd || c == '\t') fields.emplace_back();
    if (!is_blank(c)) fields.back() += c;
  }
  const auto is_cell = [&](const std::u32string& field) {
    return field.size() == 1 && symbols.cell_of(field[0]);
  };
  return cols > 1 && std::ssize(fields) == cols &&
         (symbols.has_digits() ? cols : 2) * std::ranges::count_if(fields, is_cell) >= cols;
}

// Before a bare grid, a title must not pass for a row in other symbols: it has several letters, and
// either many or another length than the rows.
bool is_title_of_grid(LineReader& lines, std::size_t length, std::int64_t cols,
                      const Symbols& symbols) {
  for (std::size_t i = 0; i < length; ++i) {
    if (has_mostly_cell_fields(*lines.peek(i), cols, symbols)) return false;
    if (i > 0 && numbered_columns(*lines.peek(i)) == cols) continue;
    const auto [cells, others] = tally(*lines.peek(i), symbols);
    if (different_letters(*lines.peek(i)) < (cells + others == cols ? 4 : 2)) return false;
  }
  return true;
}

// The lines before the first size line or grid, or 0 if any of them could be a row, mistyped or
// not.
std::size_t title_length(LineReader& lines, const Symbols& symbols) {
  for (std::size_t length = 0; length <= kMaxTitleLines; ++length) {
    const Line* line = lines.peek(length);
    if (line == nullptr) break;
    if (const auto size = parse_size_line(*line)) return size->is_closing() ? 0 : length;
    const auto [cells, others] = tally(*line, symbols);
    const auto slashes = std::ranges::count(line->text, '/');
    const bool is_whole_board =
        slashes > 0 && others == slashes + std::ranges::count(line->text, 'o');
    if (is_whole_board || cells >= others ||
        (cells > 0 && std::ranges::none_of(line->text, is_letter))) {
      return is_title_of_grid(lines, length, cells + others, symbols) ? length : 0;
    }
  }
  return 0;
}

bool has_only_digits(const Line* line) {
  return line != nullptr && std::ranges::all_of(line->text, [](char32_t c) {
           return is_blank(c) || (c >= '0' && c <= '9');
         });
}

// Its rows would be taken for a count, sizes or the closing 0.
bool is_grid_of_digits(LineReader& lines) {
  const Line& first = *lines.peek();
  if (!has_only_digits(&first)) return false;
  const auto size = parse_size_line(first);
  if (!size ||
      (size->is_closing() && std::ranges::count(first.text, '0') > (size->is_one_number ? 1 : 2)))
    return true;
  return has_only_digits(lines.peek(1)) &&
         (lines.peek(2) == nullptr || has_only_digits(lines.peek(2)));
}

void skip_title(LineReader& lines, const Symbols& symbols, const Remarks& remarks) {
  const std::size_t length = title_length(lines, symbols);
  if (length == 0) return;
  const std::uint64_t first = lines.peek()->number;
  const std::uint64_t last = lines.peek(length - 1)->number;
  remarks(lines.locate(first, 0,
                       length == 1 ? note("skipped line {} as a title", first)
                                   : note("skipped lines {} to {} as a title", first, last)));
  for (std::size_t i = 0; i < length; ++i) lines.advance();
}

void skip_header(LineReader& lines, const Symbols& symbols, const Remarks& remarks) {
  const Line& line = *lines.peek();
  const std::int64_t columns = numbered_columns(line);
  if (columns == 0 || lines.peek(1) == nullptr) return;
  if (gaps_in(line).fields_before == 1 && lines.peek(1)->text.starts_with('0')) {
    lines.fail(line.number, 0,
               "this header numbers the columns, and the rows are numbered too; save the cells "
               "alone, in pandas with header=False, index=False");
  }
  if (!is_row(lines.peek(1), columns, symbols)) return;
  if (is_row(&line, columns, symbols)) {
    if (!gaps_in(line).has_fields || line.had_decimals) return;
    lines.fail(line.number, 0,
               fmt::format("line {0} could be cells, or a header that numbers the columns; put a "
                           "size line above it if it is cells, or in its place if it is a header, "
                           "such as '3 {1}' for three rows",
                           line.number, columns));
  }
  remarks(lines.locate(line.number, 0,
                       note("skipped line {} as a header that numbers the columns", line.number)));
  lines.advance();
}

// Digits that are set apart are cells, unless they also fit as the size of what follows.
bool starts_with_digit_row(LineReader& lines, const Symbols& symbols) {
  const Line& first = *lines.peek();
  const Gaps gaps = gaps_in(first);
  if (!symbols.has_digits() || !gaps.has_apart) return false;
  const auto size = parse_size_line(first);
  if (!size) return true;
  if (gaps.has_touching || tally(first, symbols).others != 0) return false;
  if (size->is_closing()) return lines.peek(1) != nullptr || gaps.has_commas;
  return !size->is_positive() || (size->cols != 2 && is_row(lines.peek(1), 2, symbols));
}

// A single number is a count if a size line follows it. With digit symbols that line may also be
// the first row of a board, and then the line after it has to decide.
bool starts_with_count(LineReader& lines, const SizeLine& first, const Symbols& symbols) {
  if (!first.is_one_number || !first.is_positive()) return false;
  const Line* second = lines.peek(1);
  const auto size = second != nullptr ? parse_size_line(*second) : std::nullopt;
  if (!size || !size->is_positive()) return false;
  if (!is_row(second, first.cols, symbols)) return true;
  if (!is_row(lines.peek(2), size->cols, symbols)) return false;
  lines.fail(lines.peek()->number, lines.peek()->indent(),
             fmt::format("with digit symbols, {0} could be a size or a count of boards; write "
                         "'{0} {0}' for a size, or remove the count",
                         first.rows));
}

}  // namespace

bool skip_postscript(LineReader& lines, const Symbols& symbols, const Remarks& remarks) {
  constexpr std::size_t kFewestLetters = 3;
  if (lines.peek(kMaxTitleLines) != nullptr) return false;
  for (std::size_t i = 0; const Line* line = lines.peek(i); ++i) {
    const auto [cells, others] = tally(*line, symbols);
    if (cells >= others || different_letters(*line) < kFewestLetters ||
        line->text.find('/') != line->text.npos)
      return false;
  }
  const std::uint64_t first = lines.peek()->number;
  remarks(lines.locate(first, 0, note("skipped the words from line {} on", first)));
  return true;
}

Preamble read_preamble(LineReader& lines, const Symbols& symbols, const Remarks& remarks) {
  if (lines.peek() == nullptr) lines.fail(1, 0, "there is no board: the input is empty");
  skip_title(lines, symbols, remarks);
  skip_header(lines, symbols, remarks);
  if (starts_with_digit_row(lines, symbols))
    return {.has_size_lines = false, .is_digit_grid = true, .count = {}};

  const Line& line = *lines.peek();
  if (!symbols.has_digits() && is_grid_of_digits(lines)) {
    const Message advice = gaps_in(line).has_apart
                               ? message("say what they mean, such as <open='0'> <wall='1'>")
                               : message(
                                     "digit symbols need flags and a size line, such as <open='0'> "
                                     "<wall='1'> and '2 2' above the rows");
    lines.fail(line.number, line.indent(),
               "this looks like a grid of digits; " +
                   Message::if_offered(advice, "write each cell as '.', 'X' or 'o'"));
  }
  const auto first = parse_size_line(line);
  const bool has_size =
      first && !(first->is_closing() && (lines.peek(1) != nullptr || is_grid_of_digits(lines)));
  if (!has_size && symbols.has_digits()) {
    lines.fail(line.number, line.indent(),
               "expected a size line: digit symbols need size lines, or spaces or commas between "
               "the cells");
  }
  Preamble preamble;
  preamble.has_size_lines = first.has_value();
  if (first && starts_with_count(lines, *first, symbols)) {
    preamble.count = first->rows;
    preamble.count_line = line.number;
    lines.advance();
  }
  return preamble;
}

}  // namespace firenet
