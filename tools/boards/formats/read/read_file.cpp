#include "boards/formats/read/read_file.hpp"

#include <poll.h>
#include <unistd.h>

#include <firenet/formats.hpp>

#include "base/system/message.hpp"
#include "base/system/progress.hpp"

namespace firenet {
namespace {

// Someone who types the closing 0 has finished. In a file or a pipe, another input may follow it.
std::optional<Board> next_board(BoardReader& reader, const File& file) {
  for (;;) {
    if (std::optional<Board> board = reader.next()) return board;
    if (isatty(file.descriptor()) != 0 || !reader.next_input()) return std::nullopt;
  }
}

}  // namespace

ByteSource bytes_of(const File& file, const std::function<void()>& flush) {
  constexpr double kMostDelay = 0.05;
  return [&file, flush, since = Stopwatch()](std::span<char> buffer) mutable {
    pollfd input{file.descriptor(), POLLIN, 0};
    if (poll(&input, 1, 0) != 1 || since.seconds() > kMostDelay) {
      flush();
      since = Stopwatch();
    }
    const std::size_t count = file.read_some(buffer);
    if (count == 0) flush();  // Opening the next file may wait too.
    return count;
  };
}

void for_each_board(const std::string& path, const Symbols& symbols, const Remarks& remarks,
                    const std::function<void()>& flush,
                    const std::function<void(const Board&)>& visit) {
  const File file = File::open_for_reading(path);
  BoardReader reader(bytes_of(file, flush), file.name(), symbols, remarks);
  while (std::optional<Board> board = next_board(reader, file)) {
    try {
      visit(*board);
    } catch (const LimitError& error) {
      throw limit_error("{}{}", reader.place(), message_of(error));
    }
  }
}

std::uint64_t read_listed_boards(const std::string& path, const Symbols& symbols,
                                 const Remarks& remarks,
                                 const std::function<bool(const Board&)>& visit) {
  constexpr std::size_t kMostBytes = 1 << 29;  // Blank lines can be endless too.
  const File file = File::open_for_reading(path);
  std::size_t bytes = 0;
  const auto read = [&](std::span<char> buffer) {
    const std::size_t count = file.read_some(buffer);
    if ((bytes += count) <= kMostBytes) return count;
    throw limit_error("{} has more than the {} MiB that an input can have", file.name(),
                      kMostBytes >> 20);
  };
  BoardReader reader(read, file.name(), symbols, remarks);
  std::uint64_t boards = 0;
  while (const std::optional<Board> board = next_board(reader, file)) {
    ++boards;
    if (!visit(*board)) break;
  }
  return boards;
}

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
