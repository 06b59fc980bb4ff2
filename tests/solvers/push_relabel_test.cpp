#include <firenet/certificate.hpp>

#include "helpers.hpp"

namespace firenet {

TEST(PushRelabel, IsRightAroundTheEdgesOfWordsAtEveryDensity) {
  Dice dice(6);
  for (const int cols : {1, 63, 64, 65, 127, 128, 129, 250}) {
    for (const int walls : {0, 2, 10, 20, 30, 50, 90}) {
      for (const int holes : {0, 9, 98 - walls}) {
        const Board board = dice.board(Shape(dice.between(1, 150), cols), walls, holes);
        ASSERT_EQ(find_solver("push-relabel").solve(board), certify(board).answer())
            << to_string(board);
      }
    }
  }
}

// Stairs of two open cells a row, with walls or holes around them, form one long path.
TEST(PushRelabel, FollowsAPathAsLongAsTheBoard) {
  constexpr int kSide = 1500;
  for (const Cell around : {Cell::wall, Cell::hole}) {
    Board board(Shape(kSide, kSide), std::vector(kSide * kSide, around));
    for (int row = 0; row < kSide; ++row) {
      board.set(row, kSide - 1 - row, Cell::open);
      board.set(row, std::max(kSide - 2 - row, 0), Cell::open);
    }
    EXPECT_EQ(find_solver("push-relabel").solve(board), kSide);
    EXPECT_EQ(find_solver("matching").solve(board), kSide);
  }
}

}  // namespace firenet
