#pragma once

#include <functional>
#include <string>

#include "base/system/file.hpp"
#include "boards/formats/read/board_reader.hpp"

namespace firenet {

// `flush` is called whenever the reader may have to wait, and otherwise only now and then, so
// that boards can gather for a solver.
ByteSource bytes_of(const File& file, const std::function<void()>& flush);

// Calls `visit` with each board of a file, or of standard input for "-". It may be several inputs
// joined, each with its closing 0. A LimitError from `visit`
// gains the board's place.
void for_each_board(const std::string& path, const Symbols& symbols, const Remarks& remarks,
                    const std::function<void()>& flush,
                    const std::function<void(const Board&)>& visit);

// The same for boards that are to be kept, so the size of the file is limited. It stops when
// `visit` returns false, and returns how many boards it read.
std::uint64_t read_listed_boards(const std::string& path, const Symbols& symbols,
                                 const Remarks& remarks,
                                 const std::function<bool(const Board&)>& visit);

}  // namespace firenet
