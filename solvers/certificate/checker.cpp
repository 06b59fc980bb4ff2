// The certificate checker. It shares no code with any solver, and takes linear time.
#include <vector>

#include <fmt/format.h>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>

namespace firenet {
namespace {

[[noreturn]] void reject(std::string_view fault, Position at) {
  throw CheckError(
      fmt::format("the certificate is wrong: {} at row {}, column {}", fault, at.row, at.col));
}

bool is_on(const Board& board, Position at) {
  return at.row >= 0 && at.row < board.rows() && at.col >= 0 && at.col < board.cols();
}

bool stops_bullets(const Board& board, Position at) {
  return !is_on(board, at) || board.at(at.row, at.col) == Cell::wall;
}

Position step(Position from, Axis axis, int distance) {
  return axis == Axis::row ? Position{from.row, from.col + distance}
                           : Position{from.row + distance, from.col};
}

void check_placement(const Board& board, const std::vector<Position>& blockhouses) {
  std::vector<bool> built(board.shape().cells());
  for (const Position at : blockhouses) {
    if (!is_on(board, at) || board.at(at.row, at.col) != Cell::open) {
      reject("a blockhouse is not on an open cell", at);
    }
    if (built[at.row * board.cols() + at.col]) reject("two blockhouses share a cell", at);
    built[at.row * board.cols() + at.col] = true;
  }
  for (const Position from : blockhouses) {
    for (const Axis axis : {Axis::row, Axis::col}) {
      for (Position at = step(from, axis, 1); !stops_bullets(board, at); at = step(at, axis, 1)) {
        if (built[at.row * board.cols() + at.col]) reject("a blockhouse is under fire", at);
      }
    }
  }
}

void check_cover(const Board& board, const std::vector<Segment>& cover) {
  std::vector<bool> covered(board.shape().cells());
  for (const auto& [axis, start, length] : cover) {
    if (stops_bullets(board, start) || !stops_bullets(board, step(start, axis, -1))) {
      reject("no segment starts", start);
    }
    int walked = 0;
    for (Position at = start; !stops_bullets(board, at); at = step(at, axis, 1), ++walked) {
      covered[at.row * board.cols() + at.col] = true;
    }
    if (walked != length) reject("a segment has the wrong length", start);
  }
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    if (board.cells()[cell] == Cell::open && !covered[cell]) {
      reject("an open cell is not covered", {cell / board.cols(), cell % board.cols()});
    }
  }
}

}  // namespace

void check_certificate(const Board& board, const Certificate& certificate) {
  check_placement(board, certificate.blockhouses);
  check_cover(board, certificate.cover);
  if (certificate.cover.size() != certificate.blockhouses.size()) {
    throw CheckError(fmt::format("the certificate is wrong: it has {} blockhouses but {} segments",
                                 certificate.blockhouses.size(), certificate.cover.size()));
  }
}

}  // namespace firenet
