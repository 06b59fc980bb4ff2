#include "boards/measure/measure.hpp"

#include <firenet/formats.hpp>
#include <firenet/survey.hpp>

#include "boards/measure/guards.hpp"
#include "boards/space/operations.hpp"
#include "brute_force.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

// In the form in which a survey would get them, so that boards share their rows.
void expect_measures_are_right(const Space& space) {
  Batch batch;
  for (const Part& part : parts_of(space)) {
    for (std::uint64_t rank = 0; rank < part.ranks; rank += 500) {
      part.fill({rank, std::min(rank + 500, part.ranks)}, batch);
      std::vector<Values> values;
      for (const Measure& measure : measures()) values.push_back(measure.of(batch));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        std::map<std::string, std::string> found;
        for (std::size_t m = 0; m < values.size(); ++m)
          found[measures()[m].name] = to_string(value_at(values[m], i));
        ASSERT_EQ(found, BruteForce(batch.board(i)).measures()) << to_string(batch.board(i));
      }
    }
  }
}

Board turned(const Board& board) {
  Board image = board.transposed();
  for (int row = 0; row < image.rows(); ++row) {
    for (int col = 0; col < image.cols(); ++col)
      image.set(row, col, board.at(board.rows() - 1 - col, row));
  }
  return image;
}

std::string measured(std::string_view name, const Board& board) {
  return to_string(find_measure(name).of_board(board));
}

}  // namespace

TEST(Measures, EqualABruteForceOnAllSmallBoardsWithHoles) {
  expect_measures_are_right(Space(shapes_up_to(Shape(3, 3)), {.with_holes = true}));
  expect_measures_are_right(Space(std::vector{Shape(2, 5), Shape(5, 2)}));
}

TEST(Measures, EqualABruteForceOnRandomBoardsInEveryForm) {
  expect_measures_are_right(Space(std::vector{Shape(4, 5), Shape(5, 4)},
                                  {.sample = Sample{40, 1}, .density = {{0.0, 0.5}}}));
  expect_measures_are_right(
      Space(Shape(12, 12), {.sample = Sample{60, 2}, .family = "polyominoes"}));
  expect_measures_are_right(Space(Shape(9, 9), {.sample = Sample{60, 3}, .family = "polyplets"}));
  Dice dice(4);
  std::vector<Board> sparse;
  for (const Shape shape : {Shape(6, 7), Shape(9, 10), Shape(5, 40), Shape(4, 70), Shape(70, 4)}) {
    for (int taken = 0; taken < 20;) {
      const int holes = dice.between(10, 70);
      const Board board = dice.board(shape, 100 - holes - 1000 / shape.cells(), holes);
      if (std::ranges::count(board.cells(), Cell::open) > 12) continue;
      sparse.push_back(board);
      ++taken;
    }
  }
  expect_measures_are_right(Space(sparse));
}

TEST(Measures, DoNotChangeUnderTurnsAndReflections) {
  Dice dice(5);
  for (int round = 0; round < 60; ++round) {
    const Board board =
        dice.board(Shape(dice.between(1, 7), dice.between(1, 9)), dice.between(0, 50), 15);
    for (const Measure& measure : measures()) {
      if (measure.name.starts_with("switching") &&
          std::ranges::count(board.cells(), Cell::open) > 25)
        continue;
      const bool has_direction =
          measure.name.ends_with("segments") || measure.name == "rows" || measure.name == "cols";
      for (const Board& image : has_direction
                                    ? std::vector{turned(turned(board)), turned(board.transposed())}
                                    : std::vector{turned(board), board.transposed()})
        ASSERT_EQ(measure.of_board(image), measure.of_board(board)) << measure.name << '\n'
                                                                    << to_string(board);
    }
  }
}

TEST(Measures, CountTheClassesOfPolyominoesAsOeisDoes) {
  const auto counts = [](const std::string& condition, bool are_free) {
    std::vector<std::uint64_t> all;
    for (int cells = 1; cells <= 10; ++cells) {
      const Space space(Shape(cells, cells),
                        {.unique = are_free, .family = "polyominoes", .where = {condition}});
      all.push_back(survey(space, {}).value().at(0).count);
    }
    return all;
  };
  using Counts = std::vector<std::uint64_t>;
  EXPECT_EQ(counts("enclosures=0", true),
            (Counts{1, 1, 2, 5, 12, 35, 107, 363, 1248, 4460}));  // A000104
  EXPECT_EQ(counts("convex=1", false),
            (Counts{1, 2, 6, 19, 59, 176, 502, 1374, 3630, 9312}));                 // A067675
  EXPECT_EQ(counts("ferrers=1", true), (Counts{1, 1, 2, 3, 4, 6, 8, 12, 16, 22}));  // A046682
}

// Defined in arXiv:2511.22346.
TEST(Measures, TheSwitchingPolynomialOfAnOpenSquare) {
  EXPECT_EQ(measured("switching-polynomial", Board(Shape(3, 3))), "1 9 9 1");
}

// In a rectangle, the rows and the columns of a placement are its class.
TEST(Measures, TheSwitchingPolynomialTakesAMillionPlacements) {
  EXPECT_EQ(measured("switching-polynomial", Board(Shape(5, 5))), "1 25 100 100 25 1");
  EXPECT_EQ(measured("switching-polynomial", Board(Shape(3, 50))), "1 150 3675 19600");
  EXPECT_EQ(measured("switching-polynomial", Board(Shape(3000, 1))), "1 3000");
  const Board staircase = Space(Shape(6, 6), {.family = "staircase"}).at(0).value();
  EXPECT_EQ(measured("switching-polynomial", staircase), "1 21 105 175 105 21 1");
}

TEST(Measures, GuardsTakeFortyOpenCellsInAnyRectangle) {
  Dice dice(6);
  for (int round = 0; round < 300; ++round) {
    const Board narrow = dice.board(Shape(dice.between(5, 8), 8), dice.between(0, 40), 25);
    if (std::ranges::count(narrow.cells(), Cell::open) > 40) continue;
    Board wide(Shape(24, 24), std::vector(24 * 24, Cell::hole));
    for (int cell = 0; cell < narrow.shape().cells(); ++cell)
      wide.set(cell / 8 * 3, cell % 8 * 3, narrow.cells()[cell]);
    ASSERT_EQ(measured("guards", wide), measured("guards", narrow)) << narrow;
  }
}

TEST(Values, KeepTheirNumbersAndTheirOrder) {
  std::vector<mpz_class> rising = {0};
  for (const int bits : {0, 7, 8, 62, 63, 64, 1007, 1008, 1016, 5000}) {
    rising.emplace_back(mpz_class(1) << bits);
    rising.insert(rising.begin(), -rising.back());
  }
  EXPECT_EQ(Value(rising).numbers(), rising);
  for (std::size_t i = 1; i < rising.size(); ++i) {
    EXPECT_LT(Value({rising[i - 1], 5}), Value({rising[i]}));
    EXPECT_LT(Value({rising[i]}), Value({rising[i], 0}));
    EXPECT_EQ(rising[i].fits_slong_p(), Value(rising[i].get_si()) == Value({rising[i]}));
  }
}

TEST(Guards, AreAsFewAsTheMeasureSays) {
  Dice dice(7);
  for (int round = 0; round < 300; ++round) {
    const Board board =
        dice.board(Shape(dice.between(1, 9), dice.between(1, 12)), dice.between(0, 70), 15);
    ASSERT_EQ(std::to_string(place_guards(board).size()), measured("guards", board)) << board;
  }
  Board corridor(Shape(1, 9999));
  for (int col = 1; col < corridor.cols(); col += 2) corridor.set(0, col, Cell::wall);
  EXPECT_EQ(place_guards(corridor).size(), 5000U);
}

TEST(Guards, TheCheckRefusesEachFault) {
  const Board board = read_board(".o./.X.");
  check_guards(board, {{0, 0}, {1, 2}});
  for (const std::vector<Position>& guards :
       std::vector<std::vector<Position>>{{{0, 0}},
                                          {{0, 0}, {0, 2}},
                                          {{0, 1}, {1, 0}, {1, 2}},
                                          {{0, 0}, {1, 1}, {1, 2}},
                                          {{0, 0}, {2, 2}}})
    EXPECT_THROW(check_guards(board, guards), CheckError);
}

TEST(Measures, CountsPassAMachineWord) {
  Board blocks(Shape(3, 119));  // Thirty open squares of side 3, with 6 placements each.
  for (int cell = 0; cell < 3 * 29; ++cell) blocks.set(cell % 3, cell / 3 * 4 + 3, Cell::wall);
  EXPECT_EQ(measured("complete-placements", blocks), "221073919720733357899776");
  EXPECT_EQ(measured("best-placements", blocks), "221073919720733357899776");
  EXPECT_EQ(measured("guards", blocks), "90");
}

TEST(Measures, RefuseBoardsPastTheirLimits) {
  const auto refusal = [](std::string_view name, Shape shape) {
    return error_of<LimitError>([&] { measured(name, Board(shape)); });
  };
  EXPECT_EQ(measured("guards", Board(Shape(8, 8))), "8");
  EXPECT_TRUE(mentions(refusal("guards", Shape(15, 15)), "narrow side up to 14"));
  EXPECT_TRUE(mentions(refusal("guards", Shape(14, 500)), "long side up to"));
  EXPECT_TRUE(mentions(refusal("best-placements", Shape(21, 21)), "narrow side up to 20"));
  EXPECT_TRUE(mentions(refusal("switching-polynomial", Shape(8, 8)), "up to 1,000,000 placements"));
  EXPECT_TRUE(mentions(refusal("switching-polynomial", Shape(900, 900)), "placements"));
}

}  // namespace firenet

namespace firenet {

TEST(PublicSurvey, CountsStopsAndRefuses) {
  const Space space(Shape(2, 2));
  const std::vector<SurveyRow> rows = survey(space, {.by = {"walls"}, .max = "answer"}).value();
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[2].count, 2U);
  EXPECT_EQ(rows[2].values[1], measure(rows[2].smallest, "answer"));
  EXPECT_FALSE(survey(space, {}, [] { return true; }));
  EXPECT_THROW(survey(space, {.max = "open", .min = "walls"}), InputError);
}

}  // namespace firenet
