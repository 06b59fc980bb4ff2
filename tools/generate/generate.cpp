#include "generate/generate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "space/contents.hpp"
#include "system/in_order.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

constexpr int kMostBoardBits = 40;
constexpr std::uint64_t kCellsInPiece = 1 << 18;

// The fewest bytes that the boards can take. A symmetry class has at most eight boards.
double least_bytes(const Space::Contents& space) {
  const Selection& selection = space.scope.selection;
  double bytes = 0;
  for (const Part& part : space.parts) {
    if (selection.answer && part.source->traits().skips_ranks) continue;
    bytes += static_cast<double>(part.ranks) * (part.shape().cells() + part.shape().rows() + 2);
  }
  return selection.unique && !selection.limit ? bytes / 8 : selection.unique ? 0 : bytes;
}

struct Piece {
  std::string boards;
  std::vector<int> answers;
  std::uint64_t count = 0;
};

}  // namespace

std::uint64_t write_boards(const Space& space, const ProblemWriter& writer, OutputFile& boards,
                           OutputFile* expected, int threads, Progress& progress) {
  const Space::Contents& contents = space.contents();
  require_at_most(space, kMostBoardBits, "gen");
  if (const auto free = static_cast<double>(boards.free_space()); !boards.is_direct()) {
    if (const double bytes = least_bytes(contents); bytes > free) {
      throw LimitError(fmt::format("these boards would take {}, and the disk has {} free",
                                   format_bytes(bytes), format_bytes(free)));
    }
  }
  std::uint64_t each = kCellsInPiece;
  for (const Part& part : contents.parts) {
    each = std::clamp<std::uint64_t>(kCellsInPiece / part.shape().cells(), 1, each);
  }
  if (writer.problem().framing == Framing::count_first) {
    boards.write(writer.opening(count_boards(space, threads, no_progress)));
  }

  const auto make = [&](std::uint64_t i) {
    Piece piece;
    contents.visit({i * each, std::min(space.size(), (i + 1) * each)},
                   [&](const Board& board, const Part& /*part*/) {
                     writer.append(board, piece.boards);
                     if (expected != nullptr)
                       piece.answers.push_back(default_solver(board).solve(board));
                     ++piece.count;
                   });
    return piece;
  };
  progress.start({"writing", "boards", space.size()});
  std::uint64_t ranks = 0;
  std::uint64_t written = 0;
  make_in_order((space.size() + each - 1) / each, threads, make, [&](const Piece& piece) {
    boards.write(piece.boards);
    for (std::uint64_t number = written; const int answer : piece.answers) {
      expected->write(writer.problem().output(++number, answer));
    }
    written += piece.count;
    ranks = std::min(space.size(), ranks + each);
    progress.advance(ranks);
    return true;
  });
  boards.write(writer.closing());
  return written;
}

}  // namespace firenet
