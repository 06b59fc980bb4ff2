// Proofs of answers.
//
// A legal placement shows that the answer is at least its size. Segments that cover every open cell
// hold one blockhouse each at most, so the answer is at most their number. When the two are equal
// the answer is proved, and by König's theorem such a pair always exists.
#pragma once

#include <vector>

#include <firenet/board.hpp>

namespace firenet {

struct Position {
  int row;
  int col;

  bool operator==(const Position&) const = default;
};

enum class Axis { row, col };

/// A maximal wall-free run that goes right (Axis::row) or down (Axis::col) from `start`.
struct Segment {
  Axis axis;
  Position start;
  int length;

  bool operator==(const Segment&) const = default;
};

struct Certificate {
  std::vector<Position> blockhouses;
  std::vector<Segment> cover;

  int answer() const { return static_cast<int>(blockhouses.size()); }
};

/// A certificate that has passed check_certificate(). Blockhouses are in reading order.
Certificate certify(const Board& board);

/// Throws a CheckError that says what is wrong, unless the certificate proves its answer.
void check_certificate(const Board& board, const Certificate& certificate);

/// A board that a solver got wrong.
struct Mismatch {
  Board board;
  int expected;  ///< The certified answer.
  int actual;    ///< The solver's answer.
};

}  // namespace firenet
