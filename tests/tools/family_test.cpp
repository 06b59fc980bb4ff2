#include <set>

#include "boards/space/operations.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

Space family(const std::string& name, int size, Selection selection = {}) {
  selection.family = name;
  return Space(Shape(size, size), selection);
}

std::multiset<std::string> members_of(const Space& space) {
  std::multiset<std::string> all;
  visit_boards(space, {0, space.size()},
               [&](const Board& board, const Part&) { all.insert(to_string(board)); });
  return all;
}

using Places = std::set<std::pair<int, int>>;

Places in_the_corner(const Places& cells) {
  const int left = std::ranges::min(cells, {}, &Places::value_type::second).second;
  Places moved;
  for (const auto& [row, col] : cells) moved.insert({row - cells.begin()->first, col - left});
  return moved;
}

// By adding a neighbour to each smaller one.
std::set<Places> grown(const std::set<Places>& smaller, bool corners_join) {
  std::set<Places> larger;
  for (const Places& cells : smaller) {
    for (const auto& [row, col] : cells) {
      for (int step = 0; step < 9; ++step) {
        Places more = cells;
        if ((corners_join || step % 2 == 1) &&
            more.insert({row + step / 3 - 1, col + step % 3 - 1}).second)
          larger.insert(in_the_corner(more));
      }
    }
  }
  return larger;
}

std::string drawn(const Places& cells) {
  const Shape shape(cells.rbegin()->first + 1,
                    std::ranges::max(cells, {}, &Places::value_type::second).second + 1);
  Board board(shape, std::vector(shape.cells(), Cell::wall));
  for (const auto& [row, col] : cells) board.set(row, col, Cell::open);
  return to_string(board);
}

}  // namespace

TEST(Families, OfCellsAreThoseThatGrowCellByCell) {
  for (const bool corners_join : {false, true}) {
    std::set<Places> all = {{{0, 0}}};
    for (int size = 1; size <= (corners_join ? 5 : 7); all = grown(all, corners_join), ++size) {
      std::multiset<std::string> expected;
      for (const Places& cells : all) expected.insert(drawn(cells));
      EXPECT_EQ(members_of(family(corners_join ? "polyplets" : "polyominoes", size)), expected);
    }
  }
}

// OEIS A001168 and A006770.
TEST(Families, HaveThePublishedSizes) {
  EXPECT_EQ(family("polyominoes", 13).size(), 1'903'890);
  EXPECT_EQ(family("polyplets", 9).size(), 940'982);
  EXPECT_EQ(family("permutations", 14).size(), 87'178'291'200);
}

TEST(SlowFamilies, HaveThePublishedSizesAtTheirLimits) {
  EXPECT_EQ(family("polyominoes", 20).size(), 22'964'779'660);
  EXPECT_EQ(family("polyplets", 14).size(), 11'208'974'860);
}

TEST(Families, GiveTheSameBoardsOneByOneAsInBatches) {
  for (const char* name : {"polyominoes", "polyplets", "permutations"}) {
    for (const Selection& selection : {Selection(), Selection{.sample = Sample{300, 1}}}) {
      const Space space = family(name, 6, selection);
      std::uint64_t rank = 0;
      visit_boards(space, {0, space.size()}, [&](const Board& board, const Part&) {
        ASSERT_EQ(space.at(rank++), board) << name;
      });
    }
  }
}

TEST(Families, PermutationsHaveOneWallInEachRowAndColumn) {
  const std::multiset<std::string> all = members_of(family("permutations", 5));
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 120);
  for (const int side : {5, 9, 17}) {
    const Board board = family("permutations", side, {.sample = Sample{1, 2}}).at(0).value();
    for (const Board& image : {board, board.transposed()}) {
      for (int row = 0; row < side; ++row)
        EXPECT_EQ(std::ranges::count(image.cells().subspan(row * side, side), Cell::wall), 1);
    }
  }
}

TEST(Families, ASampleIsUniformOverAllShapes) {
  const std::multiset<std::string> sample =
      members_of(family("polyominoes", 4, {.sample = Sample{19'000, 3}}));
  for (const std::string& member : members_of(family("polyominoes", 4)))
    EXPECT_NEAR(static_cast<double>(sample.count(member)), 1000, 130) << member;
}

TEST(Families, PatternsLookAsTheirNamesSay) {
  EXPECT_EQ(family("empty", 2).at(0), read_board("../.."));
  EXPECT_EQ(family("chequered", 3).at(0), read_board(".X./X.X/.X."));
  EXPECT_EQ(family("staircase", 3).at(0), read_board(".../..X/.XX"));
  EXPECT_EQ(family("spiral", 5).at(0), read_board("...../XXXX./...X./.XXX./....."));
  EXPECT_EQ(Space(Shape(2, 6), {.family = "lattice"}).at(0), read_board("X....X/...X.."));
  EXPECT_EQ(family("solid", 2).at(0), read_board("XX/X."));
}

}  // namespace firenet
