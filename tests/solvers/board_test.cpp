#include "helpers.hpp"

namespace firenet {

TEST(Shape, RefusesSidesOutOfRange) {
  EXPECT_THROW(Shape(0, 4), InputError);
  EXPECT_THROW(Shape(4, -1), InputError);
  EXPECT_THROW(Shape(kMaxSide + 1, 1), InputError);
  EXPECT_EQ(Shape(kMaxSide, kMaxSide).cells(), 100'000'000);
}

TEST(Layout, BitRowTimesColsPlusColIsAWall) {
  EXPECT_EQ(Board(Layout(Shape(2, 3), 0b001'100)), read_board("..X/X.."));
  EXPECT_EQ(read_board(".X../..../XX../....").layout(), Layout(Shape(4, 4), 770));
}

TEST(Layout, StaysWithinItsSpace) {
  EXPECT_EQ(last_index(Shape(8, 8)), UINT64_MAX);
  EXPECT_THROW(Layout(Shape(2, 2), 16), InputError);
  EXPECT_THROW(Layout(Shape(5, 13), 0), LimitError);
  EXPECT_EQ(read_board(".o").layout(), std::nullopt);
  EXPECT_EQ(Board(Shape(5, 13)).layout(), std::nullopt);
}

TEST(Layout, SmallestIsByCellsThenWallsThenIndex) {
  const Shape square(2, 2);
  EXPECT_TRUE(is_smaller(Layout(Shape(1, 3), 7), Layout(square, 0)));
  EXPECT_TRUE(is_smaller(Layout(square, 8), Layout(square, 3)));
  EXPECT_TRUE(is_smaller(Layout(square, 4), Layout(square, 8)));
  EXPECT_FALSE(is_smaller(Layout(square, 4), Layout(square, 4)));
}

TEST(Board, NeedsACellForEachPlace) {
  EXPECT_THROW(Board(Shape(2, 2), {Cell::open}), InputError);
  EXPECT_EQ(read_board("X.o/...").transposed(), read_board("X./../o."));
}

TEST(Board, IsReadFromOneLineOrSeveralAndPrintedOnOne) {
  const Board board(Shape(2, 3),
                    {Cell::wall, Cell::open, Cell::open, Cell::open, Cell::hole, Cell::open});
  for (const char* text : {"X../.o.", "X..\n.o.\n", "#..\r\n.o.", "2 3\nX..\n.o.\n"})
    EXPECT_EQ(read_board(text), board);
  EXPECT_EQ(testing::PrintToString(board), "X../.o.");
  for (const char* text : {"", "X../.o", "X?/..", "../..\n../..", "a title\n..\n.."})
    EXPECT_THROW(read_board(text), InputError) << text;

  Dice dice(5);
  for (int i = 0; i < 200; ++i) {
    const Board any = dice.board(Shape(dice.between(1, 4), dice.between(1, 4)), 30, 20);
    EXPECT_EQ(read_board(testing::PrintToString(any)), any);
    EXPECT_EQ(read_board(to_string(any)), any);
  }
}

}  // namespace firenet
