#include <map>

#include <firenet/space.hpp>

#include "boards/space/operations.hpp"
#include "boards/space/random.hpp"
#include "boards/space/symmetry.hpp"
#include "commands/gen/gen.hpp"
#include "core/order.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

std::vector<Board> boards_in(const Space& space) {
  std::vector<Board> boards;
  visit_boards(space, {0, space.size()},
               [&](Board board, const Part&) { boards.push_back(std::move(board)); });
  return boards;
}

int cells_of_kind(const Board& board, Cell kind) {
  return static_cast<int>(std::ranges::count(board.cells(), kind));
}

bool is_lowest(const Board& board) {
  Batch batch = Batch(board);
  keep_lowest(board.shape())(batch);
  return batch.size() == 1;
}

// Every board by its digits, and then the filters as the docs state them.
std::vector<Board> by_definition(Shape shape, const Selection& selection) {
  const int base = selection.with_holes ? 3 : 2;
  const Interval<int> walls = selection.walls.value_or(Interval<int>{0, shape.cells()});
  std::vector<Board> boards;
  for (int index = 0;; ++index) {
    std::vector<Cell> cells;
    int digits = index;
    for (int cell = 0; cell < shape.cells(); ++cell, digits /= base)
      cells.push_back(static_cast<Cell>(digits % base));
    if (digits != 0 || boards.size() == selection.limit) return boards;
    const Board board(shape, cells);
    const int count = cells_of_kind(board, Cell::wall);
    if (count < walls.low || count > walls.high || (selection.unique && !is_lowest(board)))
      continue;
    if (!selection.answer || find_solver("matching").solve(board) == selection.answer)
      boards.push_back(board);
  }
}

// Pearson's statistic for a sample that should be uniform among `kinds` boards, over its mean.
double unevenness(const Space& sample, std::size_t kinds) {
  std::map<std::string, int> seen;
  for (const Board& board : boards_in(sample)) ++seen[to_string(board)];
  EXPECT_EQ(seen.size(), kinds);
  const double expected = static_cast<double>(sample.size()) / static_cast<double>(kinds);
  double sum = 0;
  for (const auto& [board, count] : seen) sum += (count - expected) * (count - expected) / expected;
  return sum / static_cast<double>(kinds - 1);
}

}  // namespace

TEST(Space, ListsWhatItsFiltersDefineAtEveryRank) {
  Dice dice(11);
  for (int i = 0; i < 300; ++i) {
    Selection selection{.with_holes = dice.between(0, 2) == 0, .unique = dice.between(0, 3) == 0};
    const Shape shape(dice.between(1, selection.with_holes ? 2 : 3), dice.between(1, 4));
    const int low = dice.between(0, shape.cells());
    if (dice.between(0, 1) == 0) selection.walls = {low, low + dice.between(0, 3)};
    if (dice.between(0, 2) == 0) selection.answer = dice.between(0, 5);
    if (dice.between(0, 3) == 0) selection.limit = dice.between(1, 40);
    const Space space(shape, selection);
    const std::vector<Board> expected = by_definition(shape, selection);
    SCOPED_TRACE(space.description());
    ASSERT_EQ(boards_in(space), expected);
    ASSERT_EQ(count_boards(SpacePlan{{shape}, selection}, {}), expected.size());
    if (skips_ranks(space)) continue;
    for (std::size_t rank = 0; rank < expected.size(); rank += 7)
      ASSERT_EQ(space.at(rank), expected[rank]);
  }
}

TEST(Space, RanksAndStepsAgreeOnWideBoards) {
  for (const Shape shape : {Shape(8, 8), Shape(5, 13)}) {
    const int cells = shape.cells();
    for (const Interval<int> walls : {Interval<int>{0, 2}, Interval<int>{cells - 2, cells}}) {
      const Space space(shape, {.walls = walls});
      const std::vector<Board> boards = boards_in(space);
      ASSERT_EQ(std::ssize(boards), 1 + cells + cells * (cells - 1) / 2);
      for (std::size_t rank = 0; rank < boards.size(); ++rank)
        ASSERT_EQ(space.at(rank), boards[rank]);
    }
  }
}

TEST(Space, KeepsTheOrderOfTheIndexForAnAnswerOnWideShapes) {
  for (const Selection& selection :
       {Selection{.answer = 5}, Selection{.walls = {{4, 6}}, .answer = 4}}) {
    EXPECT_EQ(boards_in(Space(Shape(1, 13), selection)), by_definition(Shape(1, 13), selection));
  }
  const std::vector<Board> boards = boards_in(Space(Shape(3, 13), {.answer = 19}));
  EXPECT_EQ(boards.size(), count_boards(SpacePlan{{Shape(3, 13)}, {.answer = 19}}, {}));
  EXPECT_TRUE(std::ranges::is_sorted(boards, {},
                                     [](const Board& board) { return board.layout()->index(); }));
}

// OEIS A054247 for the squares, and Burnside's lemma for 2x3: (64 + 8 + 8 + 16) / 4.
TEST(Space, CountsSymmetryClasses) {
  const auto classes = [](Shape shape) {
    return count_boards(SpacePlan{{shape}, {.unique = true}}, {});
  };
  for (int side = 1; const int expected : {2, 6, 102, 8548, 4211744}) {
    EXPECT_EQ(classes(Shape(side, side)), expected);
    ++side;
  }
  EXPECT_EQ(classes(Shape(2, 3)), 24);
}

TEST(Space, KeepsListedBoardsInTheirOrder) {
  const std::vector boards = {read_board("..X"), read_board("o/."), read_board("X.."),
                              read_board("./.")};
  const Space space(boards);
  EXPECT_EQ(boards_in(space), boards);
  EXPECT_EQ(space.description(), "all 4 boards of 2 shapes up to 2x3 from the input");
  EXPECT_THROW(space.at(4), InputError);
}

TEST(Space, CanComeSmallestFirst) {
  const std::vector<Board> boards =
      boards_in(smallest_first(Space({Shape(3, 3), Shape(1, 1), Shape(2, 2)})));
  EXPECT_EQ(boards.size(), 530U);
  EXPECT_TRUE(std::ranges::is_sorted(boards, is_smaller_board));
}

TEST(Sample, HasTheDensitiesAskedFor) {
  for (const double density : {0.0, 0.02, 0.3, 0.5, 1.0}) {
    const Board board =
        *Space(Shape(500, 500),
               {.sample = Sample{1}, .density = {{density, density}}, .hole_density = 0.25})
             .at(0);
    EXPECT_NEAR(cells_of_kind(board, Cell::wall) / 250'000.0, density,
                density * (1 - density) * 0.06);
    EXPECT_NEAR(cells_of_kind(board, Cell::hole) / 250'000.0, (1 - density) / 4, 0.004);
  }
  std::vector<int> walls;
  for (const Board& board :
       boards_in(Space(Shape(100, 100), {.sample = Sample{100}, .density = {{0.2, 0.6}}}))) {
    walls.push_back(cells_of_kind(board, Cell::wall));
  }
  EXPECT_NEAR(std::ranges::min(walls), 2000, 300);
  EXPECT_NEAR(std::ranges::max(walls), 6000, 300);
}

TEST(Sample, IsUniformAmongTheBoardsThatPass) {
  for (Selection selection : {Selection{.walls = {{1, 3}}}, Selection{.with_holes = true},
                              Selection{.answer = 2}, Selection{.walls = {{1, 2}}, .answer = 3},
                              Selection{.with_holes = true, .walls = {{2, 5}}}}) {
    const std::size_t kinds = by_definition(Shape(2, 3), selection).size();
    selection.sample = Sample{100 * kinds};
    EXPECT_LT(unevenness(Space(Shape(2, 3), selection), kinds), 1.6);
  }
}

// The words of seed 0 are SplitMix64's published first outputs.
TEST(Sample, ASeedNeverChangesItsMeaning) {
  EXPECT_EQ(random_word(0, 0), 0xe220a8397b1dcdafU);
  EXPECT_EQ(Space(Shape(8, 8), {.sample = Sample{2}}).at(1),
            Board(Layout(Shape(8, 8), 0x6e789e6aa1b965f4)));
}

TEST(Space, ASlowFilterCanBeStoppedWithinABatch) {
  for (const Shape shape : {Shape(5, 5), Shape(9, 9), Shape(3, 90)}) {
    Part part = parts_of(Space(shape, {.sample = Sample{900}, .where = {"components=-3"}}))[0];
    Batch whole;
    part.fill({5, 900}, whole);
    EXPECT_EQ(stoppable_fill(part, {5, 900}, no_progress).boards(), whole.boards());

    std::uint64_t visited = 0;
    part.make = [&, make = part.make](Range ranks, Batch& batch) {
      visited += ranks.size();
      make(ranks, batch);
    };
    EXPECT_THROW(stoppable_fill(part, {0, 900}, Progress([&] { return visited > 0; })), Stopped);
    EXPECT_EQ(visited, 1U);
  }
}

}  // namespace firenet
