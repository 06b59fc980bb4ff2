// König's construction. With Z the segments that alternating paths reach from the row segments
// without a blockhouse, the row segments outside Z and the column segments inside Z cover every
// open cell, and each blockhouse has exactly one segment among them.
#include <firenet/certificate.hpp>

#include "core/scratch.hpp"
#include "push_relabel/placement.hpp"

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

// The search for Z. It marks the cells of the column segments that it reaches.
class Reach {
 public:
  Reach(const Board& board, const std::vector<Position>& blockhouses,
        std::pmr::memory_resource* memory)
      : board_(board), marks_(board.shape().cells(), memory), waiting_(memory) {
    for (const Position at : blockhouses) mark(at.row, at.col) = kBlockhouse;
    for (int row = 0; row < board.rows(); ++row) add_empty_segments(row);
    for (std::size_t next = 0; next < waiting_.size(); ++next) {
      const auto [axis, start, length] = segment_through(board, waiting_[next], Axis::row);
      for (int col = start.col; col < start.col + length; ++col) {
        if (board.at(start.row, col) == Cell::open && !has_column({start.row, col}))
          add_column({start.row, col});
      }
    }
  }

  bool has_column(Position at) const {
    return (marks_[at.row * board_.cols() + at.col] & kReached) != 0;
  }

 private:
  static constexpr std::uint8_t kBlockhouse = 1;
  static constexpr std::uint8_t kReached = 2;

  std::uint8_t& mark(int row, int col) { return marks_[row * board_.cols() + col]; }

  void add_empty_segments(int row) {
    for (int col = 0; col < board_.cols(); ++col) {
      const int first = col;
      std::uint8_t seen = 0;
      for (; col < board_.cols() && board_.at(row, col) != Cell::wall; ++col)
        seen |= mark(row, col);
      if (col > first && seen == 0) waiting_.push_back({row, first});
    }
  }

  void add_column(Position at) {
    const auto [axis, start, length] = segment_through(board_, at, Axis::col);
    for (int row = start.row; row < start.row + length; ++row) {
      if (mark(row, at.col) == kBlockhouse) waiting_.push_back({row, at.col});
      mark(row, at.col) |= kReached;
    }
  }

  const Board& board_;
  std::pmr::vector<std::uint8_t> marks_;
  std::pmr::vector<Position> waiting_;  // A cell of each row segment that was reached.
};

}  // namespace

Certificate certify(const Board& board) {
  Scratch scratch(board.shape());
  Certificate certificate;
  const Bits placed = best_placement(board, scratch.memory());
  const auto words_in_row = static_cast<int>(placed.size()) / board.rows();
  certificate.blockhouses.reserve(count(placed));
  for (int i = 0; i < std::ssize(placed); ++i) {
    for_each_bit(placed[i], [&](int bit) {
      certificate.blockhouses.push_back({i / words_in_row, i % words_in_row * 64 + bit});
    });
  }
  const Reach reach(board, certificate.blockhouses, scratch.memory());
  certificate.cover.reserve(certificate.blockhouses.size());
  for (const Position at : certificate.blockhouses) {
    certificate.cover.push_back(
        segment_through(board, at, reach.has_column(at) ? Axis::col : Axis::row));
  }
  check_certificate(board, certificate);
  return certificate;
}

}  // namespace firenet
