#pragma once

#include <optional>
#include <string>
#include <vector>

#include <firenet/board.hpp>

#include "boards/formats/read/line_reader.hpp"
#include "boards/formats/read/preamble.hpp"
#include "boards/formats/read/symbols.hpp"

namespace firenet {

// Streams the boards of a text:
//
//   text   = [title] [count] {size-line rows} [closing]  |  [title] rows {blank-line rows}
//   [closing]
//
// Nothing is padded, cut or guessed: anything else is an InputError, "name:line:column: cause".
// Beyond 4 MiB, memory grows only with the rows that were read, never on the word of a size line.
class BoardReader {
 public:
  BoardReader(ByteSource source, std::string name, Symbols symbols, Remarks remarks);

  // Nothing at the end of an input: its closing 0, its count of boards, or the end of the text.
  std::optional<Board> next();
  // After that, goes on to another input, as in files that were joined. False if there is none.
  bool next_input();

  // "name:line:1: ", at the start of the last board.
  std::string place() const { return lines_.place(board_line_, 0); }

 private:
  Board read_sized_board(const Line& line);
  bool is_closing(const Line& line) const;
  bool repeats_size_line();
  Board read_rows(Shape shape);
  bool block_has_slash();
  Board read_bare_grid();
  Board read_one_line_board();
  void require_clear_split(Shape shape);
  // Returns whether the row has blanks.
  bool read_row(const Line& line, int cols, std::vector<Cell>& cells);
  void check_gaps(const Line& line, bool is_first_row);
  void require_open_symbol(std::uint64_t line_with_blanks);
  [[noreturn]] void reject_empty_cells(std::uint64_t line, int column = 0) const;
  [[noreturn]] void reject_symbol(const Line& line, std::size_t offset) const;

  LineReader lines_;
  Symbols symbols_;
  Remarks remarks_;
  std::optional<Preamble> preamble_;
  std::uint64_t boards_ = 0;
  std::uint64_t board_line_ = 0;
  std::u32string size_line_;  // The last one, and what it said.
  std::optional<Shape> shape_;
  Gaps first_gaps_;                      // Of the first row of the board.
  bool has_board_on_each_line_ = false;  // In this block of lines, since one of them has a slash.
  bool has_seen_open_ = false;
  std::optional<Shape> last_bare_shape_;
  bool has_empty_edge_ = false;  // Of a bare grid: a comma before or after its cells.
};

}  // namespace firenet
