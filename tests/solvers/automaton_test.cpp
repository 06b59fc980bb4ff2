#include "automaton/column_sets.hpp"
#include "automaton/row_table.hpp"
#include "helpers.hpp"

namespace firenet {

TEST(Automaton, HasTheKnownNumberOfStatesBetweenRows) {
  for (int width = 1; const std::size_t states : {2, 5, 15, 51, 190, 811, 4048}) {
    EXPECT_EQ(build_transitions(width).size() >> width, states);
    ++width;
  }
  for (int width = 3; const std::size_t states : {16, 68, 406, 3762}) {
    EXPECT_EQ(build_transitions(width, kWithHoles).size(), states * kWithHoles.fillings(width));
    ++width;
  }
}

TEST(Automaton, MirroredSetsAreThoseOfTheMirroredBoard) {
  using Wide = ColumnSets<10>;
  const auto read = [](const Board& board, bool in_mirror) {
    SegmentStep segment(Wide::full());
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) {
        if (board.at(row, in_mirror ? board.cols() - 1 - col : col) == Cell::open) {
          segment.read_open_cell(col);
        } else {
          segment = SegmentStep(segment.after().with_wall(col));
        }
      }
      segment = SegmentStep(segment.after());
    }
    return segment.after();
  };
  Dice dice(7);
  for (int i = 0; i < 200; ++i) {
    const Board board = dice.board(Shape(5, dice.between(1, 10)), 25);
    ASSERT_TRUE(read(board, false).mirrored(board.cols()) == read(board, true)) << to_string(board);
  }
}

}  // namespace firenet
