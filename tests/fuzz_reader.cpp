// The libFuzzer target of the board reader; scripts/fuzz runs it. Any bytes must give boards or an
// InputError, the same however they arrive, and each board must survive a round trip.
#include <algorithm>
#include <cstdlib>

#include <firenet/error.hpp>

#include "boards/formats/problem.hpp"
#include "boards/formats/read/board_reader.hpp"

namespace firenet {
namespace {

// The boards as clean text, and then any error.
std::string transcript(std::string_view text, const SymbolFlags& flags, std::size_t piece) {
  const auto source = [&, whole = bytes_of(text)](std::span<char> buffer) {
    return whole(buffer.first(std::min(piece, buffer.size())));
  };
  std::string boards;
  try {
    BoardReader reader(source, "fuzz", Symbols(flags), no_remarks);
    for (std::optional<Board> board; (board = reader.next()) || reader.next_input();) {
      if (!board) continue;
      std::string clean;
      ProblemWriter().append(*board, clean);
      if (BoardReader(bytes_of(clean), "clean", Symbols({.hole = "o"}), nullptr).next() != board) {
        std::abort();
      }
      boards += clean;
    }
  } catch (const InputError& error) {
    boards += error.what();
  }
  return boards;
}

}  // namespace
}  // namespace firenet

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using firenet::SymbolFlags;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const SymbolFlags& flags :
       {SymbolFlags{}, SymbolFlags{"0", "2", "1"}, SymbolFlags{"o·", "#", "*"}}) {
    if (firenet::transcript(text, flags, size + 1) != firenet::transcript(text, flags, 1))
      std::abort();
  }
  return 0;
}
