#include <firenet/formats.hpp>

#include "boards/formats/read/board_reader.hpp"

namespace firenet {

// What the reader would only remark on, such as a title, is an error here.
Board read_board(std::string_view text) {
  BoardReader reader(bytes_of(text), "board", Symbols({.hole = "o"}),
                     [](const Remark& remark) { throw input_error("{}", remark.line()); });
  std::optional<Board> board = reader.next();
  if (!board || reader.next() || reader.next_input())
    throw InputError("the text must hold exactly one board");
  return *std::move(board);
}

}  // namespace firenet
