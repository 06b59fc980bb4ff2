#include "read/read_file.hpp"

#include <unistd.h>

#include <firenet/error.hpp>

#include "io/file.hpp"

namespace firenet {

void for_each_board(const std::string& path, const Symbols& symbols, const Remarks& remarks,
                    const std::function<void(Board)>& visit,
                    const std::function<void()>& before_read) {
  const File file = File::open_for_reading(path);
  const auto read = [&](std::span<char> buffer) {
    before_read();
    return file.read_some(buffer);
  };
  BoardReader reader(read, file.name(), symbols, remarks);
  while (std::optional<Board> board = reader.next()) {
    try {
      visit(std::move(*board));
    } catch (const LimitError& error) {
      throw LimitError(reader.locate(error.what()));
    }
  }
  // Someone who types the closing 0 has finished.
  if (isatty(file.descriptor()) == 0) reader.warn_of_ignored_text();
}

}  // namespace firenet
