#include "formats/read/board_reader.hpp"

#include <utility>

#include <fmt/format.h>

#include "formats/draw.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

// Stands for the length of a row that may have any.
constexpr int kAnyLength = 0;

// A bare grid of digits is read as sizes, and fails in some way that would puzzle its author.
const char* digit_hint(const Symbols& symbols) {
  return symbols.has_digits() ? " (digit symbols need size lines)" : "";
}

bool is_one_line_board(const Line& line, const Symbols& symbols) {
  return !symbols.cell_of('/') && line.text.find('/') != std::u32string::npos;
}

bool is_closing(const Line& line) {
  const auto size = parse_size_line(line);
  return size && size->is_closing();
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
    : lines_(std::move(source), std::move(name)),
      symbols_(std::move(symbols)),
      remarks_(std::move(remarks)) {}

std::optional<Board> BoardReader::next() {
  if (!preamble_) preamble_ = read_preamble(lines_, symbols_, remarks_);
  const Line* line = lines_.peek();
  const auto size = line != nullptr ? parse_size_line(*line) : std::nullopt;
  const bool has_more = line != nullptr && !(size && size->is_closing());
  if (size || !has_more) check_count(has_more);
  if (!has_more) return std::nullopt;
  ++boards_;
  return preamble_->has_size_lines ? read_sized_board(*line, size) : read_bare_grid();
}

bool BoardReader::start_next_text() {
  if (lines_.peek() == nullptr) return false;
  lines_.advance();
  preamble_.reset();
  boards_ = 0;
  return lines_.peek() != nullptr;
}

void BoardReader::warn_of_ignored_text() {
  if (const Line* line = lines_.peek(1)) {
    remarks_(lines_.locate(line->number, line->indent(),
                           fmt::format("warning: ignored the text from line {} on, after the "
                                       "closing 0",
                                       line->number)));
  }
}

std::string BoardReader::locate(std::string_view message) const {
  return lines_.locate(board_line_, 0, message);
}

void BoardReader::check_count(bool has_more) {
  if (!preamble_->count || has_more == (boards_ < *preamble_->count)) return;
  const std::string announced = counted(*preamble_->count, "board") + " announced";
  if (has_more) lines_.fail(lines_.peek()->number, 0, announced + ", but another starts here");
  lines_.fail(preamble_->count_line, 0, fmt::format("{}, {} found", announced, boards_));
}

Board BoardReader::read_sized_board(const Line& line, const std::optional<SizeLine>& size) {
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
  const Shape shape(static_cast<int>(size->rows), static_cast<int>(size->cols));
  board_line_ = line.number;
  lines_.advance();

  std::vector<Cell> cells;
  cells.reserve(std::min(shape.cells(), 4096));
  for (int row = 0; row < shape.rows(); ++row) {
    const Line* next = lines_.peek();
    if (next == nullptr) {
      lines_.fail(board_line_, 0,
                  fmt::format("the board at line {} ends after {} of {}{}", board_line_, row,
                              counted(shape.rows(), "row"), digit_hint(symbols_)));
    }
    read_row(*next, shape.cols(), cells);
  }
  return {shape, std::move(cells)};
}

Board BoardReader::read_bare_grid() {
  board_line_ = lines_.peek()->number;
  if (is_one_line_board(*lines_.peek(), symbols_)) return read_one_line_board();
  std::vector<Cell> cells;
  read_row(*lines_.peek(), kAnyLength, cells);
  const int cols = static_cast<int>(cells.size());
  int rows = 1;
  for (const Line* line;
       (line = lines_.peek()) != nullptr && !line->follows_blank && !is_closing(*line);) {
    if (++rows > kMaxSide) {
      lines_.fail(line->number, 0, fmt::format("a board has at most {} rows", kMaxSide));
    }
    read_row(*line, cols, cells);
  }
  return {Shape(rows, cols), std::move(cells)};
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

void BoardReader::read_row(const Line& line, int cols, std::vector<Cell>& cells) {
  const std::size_t before = cells.size();
  for (std::size_t offset = 0; offset < line.text.size(); ++offset) {
    if (const auto cell = symbols_.cell_of(line.text[offset])) {
      cells.push_back(*cell);
    } else if (!is_blank(line.text[offset])) {
      reject_symbol(line, offset);
    }
  }
  const std::size_t length = cells.size() - before;
  if (cols == kAnyLength && length > kMaxSide) {
    lines_.fail(line.number, offset_of_cell(line, kMaxSide),
                fmt::format("a row has at most {} cells", kMaxSide));
  }
  if (cols != kAnyLength && std::cmp_not_equal(length, cols)) {
    lines_.fail(line.number, offset_of_cell(line, cols),
                fmt::format("line {} has {}, not {}{}", line.number, counted(length, "cell"), cols,
                            digit_hint(symbols_)));
  }
  lines_.advance();
}

void BoardReader::reject_symbol(const Line& line, std::size_t offset) const {
  std::string cause =
      fmt::format("unknown symbol {}; give it a meaning with --open, --wall or --hole",
                  quote_symbol(line.text[offset]));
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
