// König's construction. With Z the segments that alternating paths reach from unmatched row
// segments, the row segments outside Z and the column segments inside Z cover every edge, and each
// matched edge has exactly one end among them.
#include <firenet/certificate.hpp>

#include "core/scratch.hpp"
#include "matching/hopcroft_karp.hpp"

namespace firenet {
namespace {

Segment segment_through(const Board& board, Position at, Axis axis) {
  const bool along_row = axis == Axis::row;
  const auto is_wall = [&](int i) {
    return (along_row ? board.at(at.row, i) : board.at(i, at.col)) == Cell::wall;
  };
  int begin = along_row ? at.col : at.row;
  int end = begin;
  while (begin > 0 && !is_wall(begin - 1)) --begin;
  while (end < (along_row ? board.cols() : board.rows()) && !is_wall(end)) ++end;
  return {axis, along_row ? Position{at.row, begin} : Position{begin, at.col}, end - begin};
}

}  // namespace

Certificate certify(const Board& board) {
  Scratch scratch;
  const HopcroftKarp matching(board, scratch.memory());
  Certificate certificate;
  certificate.blockhouses.reserve(matching.size());
  certificate.cover.reserve(matching.size());

  int edge = 0;
  int segment = 0;
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    if (board.cells()[cell] != Cell::open) continue;
    if (edge == matching.first_edge(segment + 1)) ++segment;
    if (!matching.is_matched(segment, matching.col_of(edge++))) continue;
    const Position at{cell / board.cols(), cell % board.cols()};
    const Axis axis = matching.is_reachable(segment) ? Axis::col : Axis::row;
    certificate.blockhouses.push_back(at);
    certificate.cover.push_back(segment_through(board, at, axis));
  }
  check_certificate(board, certificate);
  return certificate;
}

}  // namespace firenet
