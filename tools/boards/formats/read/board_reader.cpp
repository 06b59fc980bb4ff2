#include "boards/formats/read/board_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/formats/draw.hpp"

namespace firenet {
namespace {

// Stands for the length of a row that may have any.
constexpr int kAnyLength = 0;

// A bare grid of digits is read as sizes, and fails in some way that would puzzle its author.
const char* digit_hint(const Symbols& symbols, const Preamble& preamble) {
  return symbols.has_digits() && !preamble.is_digit_grid ? " (digit symbols need size lines)" : "";
}

// To give these a meaning would make cells of punctuation.
const char* foreign_form(char32_t symbol) {
  const auto is_in = [&](std::u32string_view signs) {
    return signs.find(symbol) != std::u32string_view::npos;
  };
  if (is_in(U"[]{}\"'()")) return "JSON or a list";
  return is_in(U"|") || (symbol >= 0x2500 && symbol <= 0x257f) ? "a Markdown table or a frame"
                                                               : nullptr;
}

// The offset of cell number `cell` of a row, or the offset after its last cell.
std::size_t offset_of_cell(const Line& line, std::size_t cell) {
  std::size_t end = 0;
  for (std::size_t offset = 0; offset < line.text.size(); ++offset) {
    if (is_blank(line.text[offset])) continue;
    if (cell-- == 0) return offset;
    end = offset + 1;
  }
  return end;
}

}  // namespace

BoardReader::BoardReader(ByteSource source, std::string name, Symbols symbols, Remarks remarks)
    : lines_(std::move(source), std::move(name), symbols),
      symbols_(std::move(symbols)),
      remarks_(std::move(remarks)) {}

bool BoardReader::is_closing(const Line& line) const {
  if (line.text.find('0') == std::u32string::npos) return false;
  const auto size = parse_size_line(line);
  return size && size->is_closing() && !preamble_->is_digit_grid;
}

std::optional<Board> BoardReader::next() {
  if (!preamble_) preamble_ = read_preamble(lines_, symbols_, remarks_);
  if (preamble_->count == boards_) return std::nullopt;
  if (!preamble_->count && repeats_size_line()) {
    ++boards_;
    board_line_ = lines_.advance_raw(size_line_.size());
    return read_rows(*shape_);
  }
  const Line* line = lines_.peek();
  if (line == nullptr || is_closing(*line)) {
    if (!preamble_->count) return std::nullopt;
    lines_.fail(
        preamble_->count_line, 0,
        fmt::format("{} announced, {} found", counted(*preamble_->count, "board"), boards_));
  }
  ++boards_;
  return preamble_->has_size_lines ? read_sized_board(*line) : read_bare_grid();
}

bool BoardReader::next_input() {
  bool was_closed = false;
  for (const Line* line; (line = lines_.peek()) != nullptr && is_closing(*line); lines_.advance())
    was_closed = true;
  if (lines_.peek() == nullptr || skip_postscript(lines_, symbols_, remarks_)) return false;
  const std::uint64_t line = lines_.peek()->number;
  const bool had_size_lines = preamble_->has_size_lines;
  const std::string cause = fmt::format(
      "the text from line {} on follows the end of an input, and is no other one; remove it", line);
  try {
    preamble_ = read_preamble(lines_, symbols_, remarks_);
  } catch (const InputError& error) {
    throw input_error("{}{}, or mend this: {}", lines_.place(line, 0), cause, message_of(error));
  }
  // A line such as ###### or ... is more likely to end the text than to be a board.
  if (had_size_lines && !preamble_->has_size_lines && !block_has_slash() &&
      (lines_.peek(1) == nullptr || lines_.peek(1)->follows_blank))
    lines_.fail(line, 0, cause + ", or give it a size line");
  if (!was_closed && !preamble_->count)
    lines_.fail(line, 0, counted(boards_, "board") + " announced, but another starts here");
  has_board_on_each_line_ = false;
  shape_.reset();
  last_bare_shape_.reset();
  boards_ = 0;
  return true;
}

Board BoardReader::read_sized_board(const Line& line) {
  const std::optional<SizeLine> size = parse_size_line(line);
  if (!size) {
    lines_.fail(line.number, line.indent(),
                fmt::format("expected a size line or the closing 0, since the board at line {} has "
                            "all its rows",
                            board_line_));
  }
  if (!size->is_positive() || std::max(size->rows, size->cols) > kMaxSide) {
    lines_.fail(line.number, line.indent(),
                fmt::format("this size is out of range: sides go from 1 to {}", kMaxSide));
  }
  shape_.emplace(static_cast<int>(size->rows), static_cast<int>(size->cols));
  size_line_ = line.text;
  board_line_ = line.number;
  lines_.advance();
  return read_rows(*shape_);
}

// Only digits and spaces are the same before a line is normalised as after.
bool BoardReader::repeats_size_line() {
  const auto is_same = [](char16_t raw, char32_t before) {
    return raw == before && raw >= ' ' && raw <= '9';
  };
  return shape_ && std::ranges::equal(lines_.peek_raw(size_line_.size()), size_line_, is_same);
}

Board BoardReader::read_rows(Shape shape) {
  const std::size_t cols = shape.cols();
  std::vector<Cell> cells(std::min(shape.cells(), 4096));
  for (int row = 0; row < shape.rows(); ++row) {
    if (row == 1) cells.reserve(std::min(shape.cells(), 1 << 22));
    if (const std::u16string_view text = lines_.peek_raw(cols); !text.empty()) {
      if (cells.size() < (row + 1) * cols) cells.resize((row + 1) * cols);
      if (symbols_.read_plain(text, &cells[row * cols])) {
        if (row == 0) first_gaps_ = {};
        has_seen_open_ = has_seen_open_ ||
                         std::ranges::count(std::span(&cells[row * cols], cols), Cell::open) != 0;
        lines_.advance_raw(cols);
        continue;
      }
    }
    cells.resize(row * cols);
    const Line* next = lines_.peek();
    if (next == nullptr) {
      lines_.fail(board_line_, 0,
                  fmt::format("the board at line {} ends after {} of {}{}", board_line_, row,
                              counted(shape.rows(), "row"), digit_hint(symbols_, *preamble_)));
    }
    read_row(*next, shape.cols(), cells);
  }
  return {shape, std::move(cells)};
}

// Looks no further ahead than the largest grid could reach.
bool BoardReader::block_has_slash() {
  if (symbols_.cell_of('/')) return false;
  std::size_t characters = 0;
  for (std::size_t ahead = 0; ahead <= kMaxSide && characters <= 2UL * kMaxSide * kMaxSide;
       ++ahead) {
    const Line* line = lines_.peek(ahead);
    if (line == nullptr || (ahead > 0 && (line->follows_blank || is_closing(*line)))) break;
    if (line->text.find('/') != std::u32string::npos) return true;
    characters += line->text.size();
  }
  return false;
}

Board BoardReader::read_bare_grid() {
  board_line_ = lines_.peek()->number;
  if (lines_.peek()->follows_blank || !has_board_on_each_line_)
    has_board_on_each_line_ = block_has_slash();
  if (has_board_on_each_line_) return read_one_line_board();
  std::vector<Cell> cells;
  has_empty_edge_ = false;
  std::uint64_t line_with_blanks = read_row(*lines_.peek(), kAnyLength, cells) ? board_line_ : 0;
  const int cols = static_cast<int>(cells.size());
  int rows = 1;
  for (const Line* line;
       (line = lines_.peek()) != nullptr && !line->follows_blank && !is_closing(*line);) {
    if (++rows > kMaxSide) {
      lines_.fail(line->number, 0, fmt::format("a board has at most {} rows", kMaxSide));
    }
    const std::uint64_t number = line->number;
    if (read_row(*line, cols, cells) && line_with_blanks == 0) line_with_blanks = number;
  }
  require_open_symbol(line_with_blanks != 0 ? line_with_blanks : lines_.line_of_blanks());
  if (rows == 1 && first_gaps_.has_touching && first_gaps_.has_apart) {
    lines_.fail(
        board_line_, 0,
        "this could be one row or several; put each row on a line of its own, without blanks");
  }
  require_clear_split(Shape(rows, cols));
  if (has_empty_edge_ && rows != cols) {
    lines_.fail(
        board_line_, 0,
        "the empty cells at the edge of the rows could be part of this board; give each its "
        "symbol, or remove them, or give the board a size line");
  }
  return {Shape(rows, cols), std::move(cells)};
}

// An empty row of a spreadsheet, or a blank line after every row, may not be meant to end a board.
void BoardReader::require_clear_split(Shape shape) {
  const std::optional<Shape> before = std::exchange(last_bare_shape_, shape);
  if (!before || before->cols() != shape.cols()) return;
  if (before->rows() == before->cols() && shape.rows() == shape.cols()) return;
  if (!first_gaps_.has_fields && (before->rows() > 1 || shape.rows() > 1)) return;
  lines_.fail(board_line_, 0,
              fmt::format("after an empty row, line {} could start a new board or go on with the "
                          "last; remove that row to join them, or give each board a size line",
                          board_line_));
}

// As reports print it, and so with 'o' for a hole unless that has another meaning.
Board BoardReader::read_one_line_board() {
  const Line& line = *lines_.peek();
  std::vector<std::string> rows(1);
  for (std::size_t offset = 0; offset < line.text.size(); ++offset) {
    const char32_t symbol = line.text[offset];
    if (const auto cell = symbols_.cell_of(symbol); cell || symbol == 'o') {
      rows.back() += ".Xo"[static_cast<int>(cell.value_or(Cell::hole))];
    } else if (symbol == '/') {
      rows.emplace_back();
    } else if (!is_blank(symbol)) {
      reject_symbol(line, offset);
    }
  }
  if (rows.back().empty()) rows.pop_back();
  for (const std::string& row : rows) {
    if (!row.empty() && row.size() == rows[0].size() &&
        std::max(row.size(), rows.size()) <= kMaxSide)
      continue;
    lines_.fail(line.number, 0,
                fmt::format("the rows between the slashes must all have one length, from 1 to {}",
                            kMaxSide));
  }
  lines_.advance();
  return board_of_rows(rows);
}

bool BoardReader::read_row(const Line& line, int cols, std::vector<Cell>& cells) {
  const std::size_t before = cells.size();
  cells.resize(before + line.text.size());
  Cell* next = &cells[before];
  for (const char32_t& symbol : std::u32string_view(line.text)) {
    if (const auto cell = symbols_.cell_of(symbol)) {
      *next++ = *cell;
    } else if (!is_blank(symbol)) {
      reject_symbol(line, &symbol - line.text.data());
    }
  }
  const std::size_t length = next - &cells[before];
  has_seen_open_ = has_seen_open_ || std::find(&cells[before], next, Cell::open) != next;
  cells.resize(before + length);
  const bool has_blanks = length < line.text.size();
  if (before == 0) first_gaps_ = {.has_fields = line.was_quoted};
  if (has_blanks) check_gaps(line, before == 0);
  if (preamble_->is_digit_grid && gaps_in(line).has_touching)
    lines_.fail(line.number, line.indent(),
                "without a size line, each digit must be set apart from the next");
  if (cols == kAnyLength && length > kMaxSide) {
    lines_.fail(line.number, offset_of_cell(line, kMaxSide),
                fmt::format("a row has at most {} cells", kMaxSide));
  }
  if (cols != kAnyLength && std::cmp_not_equal(length, cols)) {
    if (has_blanks) require_open_symbol(line.number);
    lines_.fail(line.number, offset_of_cell(line, cols),
                fmt::format("line {} has {}, not {}{}", line.number, counted(length, "cell"), cols,
                            digit_hint(symbols_, *preamble_)));
  }
  lines_.advance();
  return has_blanks;
}

void BoardReader::check_gaps(const Line& line, bool is_first_row) {
  const Gaps gaps = gaps_in(line);
  if (is_first_row) first_gaps_ = gaps;
  if (gaps.has_commas && gaps.has_touching) {
    lines_.fail(line.number, line.indent(),
                "commas and semicolons set single cells apart; put each row on a line of its own");
  }
  // With a size line, a missing cell shows in the length of its row.
  if (preamble_->has_size_lines && !gaps.has_commas) return;
  has_empty_edge_ |= line.text.front() == kFieldEnd || line.text.back() == kFieldEnd;
  if (gaps.empty_field != 0) reject_empty_cells(line.number, gaps.empty_field);
  if (gaps.has_fields && first_gaps_.has_fields && gaps.fields_before != first_gaps_.fields_before)
    reject_empty_cells(gaps.fields_before > first_gaps_.fields_before ? line.number : board_line_,
                       std::min(gaps.fields_before, first_gaps_.fields_before) + 1);
}

// Blanks are padding in a text that has a symbol for open cells. In any other they may be those
// cells.
void BoardReader::require_open_symbol(std::uint64_t line_with_blanks) {
  constexpr std::size_t kLinesAhead = 100;
  if (line_with_blanks == 0) return;
  for (std::size_t i = 0; !has_seen_open_ && i < kLinesAhead && lines_.peek(i) != nullptr; ++i) {
    has_seen_open_ = std::ranges::any_of(
        lines_.peek(i)->text, [&](char32_t c) { return symbols_.cell_of(c) == Cell::open; });
  }
  if (!has_seen_open_) reject_empty_cells(line_with_blanks);
}

void BoardReader::reject_empty_cells(std::uint64_t line, int column) const {
  if (column != 0) {
    lines_.fail(line, 0,
                fmt::format("line {0} has empty cells, the first in column {1}; remove column {1}, "
                            "or give every open cell its symbol, '.' by default",
                            line, column));
  }
  lines_.fail(line, 0,
              fmt::format("line {} has empty cells, or spaces for cells; give every open cell its "
                          "symbol, '.' by default",
                          line));
}

void BoardReader::reject_symbol(const Line& line, std::size_t offset) const {
  const char32_t symbol = line.text[offset];
  if (line.text.find(kUndecoded) != std::u32string::npos) {
    lines_.fail(
        line.number, line.text.find(kUndecoded),
        fmt::format("line {} is not {}; save the file as UTF-8", line.number, lines_.encoding()));
  }
  if (symbol == '@') {
    lines_.fail(line.number, offset,
                "'@' is a blockhouse, and firenet reads only empty boards; write an open cell in "
                "its place");
  }
  if (const char* form = foreign_form(symbol)) {
    lines_.fail(line.number, offset,
                fmt::format("{} looks like {}, which is not read; write each row as plain cells on "
                            "a line of its own",
                            quote_symbol(symbol), form));
  }
  Message cause =
      message("unknown symbol {}; {}", quote_symbol(symbol),
              Message::if_offered(message("give it a meaning with <open>, <wall> or <hole>"),
                                  "write '.', 'X' or 'o'"));
  if (parse_size_line(line)) {
    cause += preamble_->has_size_lines
                 ? fmt::format(". If this is a size, the board at line {} lacks rows", board_line_)
                 : ". If this is a size, the first board needs one too";
  } else if (const char32_t first = line.text[line.indent()]; first >= '0' && first <= '9') {
    cause += ". A size is 'n' or 'rows cols', on a line of its own";
  }
  lines_.fail(line.number, offset, cause);
}

}  // namespace firenet
