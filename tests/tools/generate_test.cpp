#include "generate/generate.hpp"

#include "generate/combinations.hpp"
#include "helpers.hpp"
#include "judge/boards.hpp"
#include "support/random.hpp"

namespace firenet {

// OEIS A054247 for the squares, and Burnside's lemma for 2x3: (64 + 8 + 8 + 16) / 4.
TEST(Generate, CountsSymmetryClasses) {
  const auto classes = [](Shape shape) {
    return count_boards({{shape}, {.unique = true}}, ignore_progress);
  };
  for (int side = 1; const int expected : {2, 6, 102, 8548, 4211744}) {
    EXPECT_EQ(classes(Shape(side, side)), expected);
    ++side;
  }
  EXPECT_EQ(classes(Shape(2, 3)), 24);
}

TEST(Generate, FormulasCountWhatTheFiltersSelect) {
  const Shape shape(3, 4);
  for (const Filters& filters :
       {Filters{}, Filters{.walls = 0}, Filters{.walls = 5}, Filters{.walls = 12},
        Filters{.answer = 4}, Filters{.answer = 7}, Filters{.walls = 5, .answer = 4}}) {
    const Selection selection(shape, filters);
    const std::vector<std::uint64_t> indices =
        selection.select({0, count_candidates(shape, filters.walls)});
    EXPECT_EQ(count_boards({{shape}, filters}, ignore_progress), indices.size());
    EXPECT_TRUE(std::ranges::is_sorted(indices));
  }
}

TEST(Generate, RanksAndSuccessorsAgreeUpToTheTopBit) {
  for (const int walls : {1, 2, 63}) {
    for (std::uint64_t rank = 1; rank < kBinomials[64][walls]; ++rank) {
      ASSERT_EQ(next_with_same_walls(index_with_walls(walls, rank - 1)),
                index_with_walls(walls, rank));
    }
  }
  EXPECT_EQ(index_with_walls(64, 0), UINT64_MAX);
}

TEST(RandomBoard, HasTheDensityAskedFor) {
  for (const double density : {0.0, 0.02, 0.3, 0.5, 1.0}) {
    const Board board = random_board(Shape(500, 500), density, 1, 2);
    const auto walls = static_cast<double>(std::ranges::count(board.cells(), Cell::wall));
    EXPECT_NEAR(walls / 250'000, density, density * (1 - density) * 0.06);
  }
}

// The words of seed 0 are SplitMix64's published first outputs.
TEST(RandomBoard, ASeedNeverChangesItsMeaning) {
  EXPECT_EQ(random_word(0, 0), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random_board(Shape(8, 8), kEvenDensity, 0, 1),
            Board(Layout(Shape(8, 8), 0x6e789e6aa1b965f4)));
}

TEST(JudgedBoards, ComeSmallestFirst) {
  const Boards boards = boards_of({Shape(1, 1), Shape(2, 2), Shape(3, 3)}, std::nullopt);
  ASSERT_EQ(boards.size, 530U);
  for (std::uint64_t i = 1; i < boards.size; ++i) {
    ASSERT_TRUE(is_smaller(boards.at(i - 1).layout().value(), boards.at(i).layout().value()));
    ASSERT_TRUE(is_smaller(boards.at(i - 1), boards.at(i)));
  }
}

}  // namespace firenet
