// What every exact solver in the registry must do.
#include <hwy/targets.h>

#include <firenet/certificate.hpp>

#include "core/batch.hpp"
#include "helpers.hpp"
#include "matching/masks.hpp"
#include "push_relabel/placement.hpp"

namespace firenet {
namespace {

Board flipped(const Board& board) {
  Board image = board;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      image.set(board.rows() - 1 - row, col, board.at(row, col));
    }
  }
  return image;
}

// The segments form one path, up the left side and down the right. A greedy start takes the wrong
// cell at the top, which leaves an augmenting path as long as the board.
Board board_with_long_path(int turns) {
  std::string rows = ".ooo.";
  for (int i = 0; i < turns; ++i) rows += "/oXXXo/..X../XoXoX/..X..";
  return read_board(rows + "/oXXXo/.XX..");
}

}  // namespace

class ExactSolver : public testing::TestWithParam<const Solver*> {
 protected:
  static const Solver& solver() { return *GetParam(); }

  // A solver that cannot take every layout is an exponential one, and gets the smaller shapes.
  static bool is_quick_on(Shape shape) {
    return solver().supports(shape) && (solver().limits().cells >= 64 || shape.cells() <= 20);
  }

  static Board random_board(Dice& dice, int largest_side) {
    for (;;) {
      const Shape shape(dice.between(1, largest_side), dice.between(1, largest_side));
      if (!is_quick_on(shape)) continue;
      return dice.board(shape, dice.between(0, 60), dice.between(0, 20));
    }
  }

  static Board board_at(const RunStart& run, std::uint64_t i) {
    std::vector<Cell> cells;
    for (std::uint64_t rest = run.first + i; std::ssize(cells) < run.shape.cells();
         rest /= run.radix.base())
      cells.push_back(static_cast<Cell>(rest % run.radix.base()));
    return {run.shape, cells};
  }

  static void expect_run_is_right(const RunStart& run, std::size_t length) {
    // Bytes on both sides show a write out of bounds, and make the answers unaligned.
    std::vector<std::uint8_t> buffer(length + 2, 0xee);
    solve_run(solver(), run, std::span(buffer).subspan(1, length));
    EXPECT_EQ(buffer.front(), 0xee);
    EXPECT_EQ(buffer.back(), 0xee);
    for (std::size_t i = 0; i < length; i += i < 70 || i + 140 > length ? 1 : 67) {
      const Board board = board_at(run, i);
      ASSERT_EQ(buffer[i + 1], solver().solve(board)) << to_string(board) << "at " << i;
      ASSERT_EQ(buffer[i + 1], certify(board).answer()) << to_string(board) << "at " << i;
    }
  }

  static void expect_runs_are_right(Shape shape, Radix radix, std::size_t longest, Dice& dice) {
    const std::uint64_t last = radix.last_index(shape);
    for (std::size_t length : {std::size_t{1}, std::size_t{3}, std::size_t{65}, longest}) {
      length = std::min<std::uint64_t>(length - 1, last) + 1;
      const std::uint64_t latest = last - (length - 1);
      expect_run_is_right({shape, radix, std::min(dice.word() % last, latest)}, length);
      if (length != 3) expect_run_is_right({shape, radix, latest}, length);
    }
  }

  static void expect_bulk_calls_are_right(Shape shape, std::size_t longest, Dice& dice) {
    const std::uint64_t last = last_index(shape);
    expect_runs_are_right(shape, kLayouts, longest, dice);
    if (shape.cells() <= kMaxCellsWithHoles)
      expect_runs_are_right(shape, kWithHoles, longest, dice);
    std::vector<std::uint64_t> indices(std::min<std::size_t>(longest, 600));
    for (std::uint64_t& index : indices) index = dice.word() & dice.word() & last;
    std::vector<std::uint8_t> answers(indices.size());
    solver().solve_each(shape, indices, answers);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const Board board(Layout(shape, indices[i]));
      ASSERT_EQ(answers[i], certify(board).answer()) << to_string(board);
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Registry, ExactSolver, testing::ValuesIn(exact_solvers()),
                         [](const auto& test) {
                           std::string name = test.param->name();
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST_P(ExactSolver, AnswersTheSampleBoards) {
  EXPECT_EQ(solver().solve(read_board(".X../..../XX../....")), 5);
  EXPECT_EQ(solver().solve(read_board("XX/.X")), 1);
  EXPECT_EQ(solver().solve(read_board(".X./X.X/.X.")), 5);
  EXPECT_EQ(solver().solve(read_board(".../.XX/.XX")), 2);
  EXPECT_EQ(solver().solve(read_board("..../..../..../....")), 4);
}

TEST_P(ExactSolver, LetsBulletsPassHoles) {
  EXPECT_EQ(solver().solve(read_board(".o./ooo/.X.")), 2);
}

TEST_P(ExactSolver, GivesTheCertifiedAnswerUnderAllEightSymmetries) {
  Dice dice(2);
  for (int i = 0; i < 100; ++i) {
    Board board = random_board(dice, 10);
    const int expected = certify(board).answer();
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      board = symmetry % 2 == 0 ? board.transposed() : flipped(board);
      ASSERT_EQ(solver().solve(board), expected) << to_string(board);
    }
  }
}

TEST_P(ExactSolver, TakesTheLargestBoardsThatItClaims) {
  Dice dice(3);
  const Limits& limits = solver().limits();
  const int rows = std::min({limits.narrow_side, limits.cells / 8, 130});
  const Board board = dice.board(Shape(rows, std::min(limits.cells / rows, 130)), 45);
  EXPECT_EQ(solver().solve(board), certify(board).answer()) << to_string(board);
}

TEST_P(ExactSolver, BulkCallsEqualTheOneBoardCall) {
  Dice dice(4);
  for (const Shape shape :
       {Shape(1, 1), Shape(3, 3), Shape(4, 5), Shape(5, 2), Shape(2, 9), Shape(7, 7), Shape(1, 64),
        Shape(64, 1), Shape(3, 21), Shape(6, 10), Shape(8, 8), Shape(4, 16), Shape(7, 9),
        Shape(32, 2), Shape(13, 1), Shape(1, 40), Shape(5, 8), Shape(20, 2)}) {
    if (is_quick_on(shape)) expect_bulk_calls_are_right(shape, 300, dice);
  }
}

// The solvers that sweeps take for every layout are the ones with vector kernels for runs.
TEST_P(ExactSolver, IsRightOnEveryVectorTarget) {
  const bool is_tuned =
      std::ranges::find(registry(), &solver(), &RegistryEntry::solver)->sweep_cells == 64;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    Dice dice(5);
    for (const Shape shape : {Shape(6, 6), Shape(5, 5), Shape(9, 2), Shape(5, 7), Shape(4, 11)}) {
      if (is_tuned || solver().name() == "matching")
        expect_bulk_calls_are_right(shape, 70'000, dice);
    }
    const Board board = random_board(dice, solver().limits().narrow_side > 100 ? 200 : 8);
    EXPECT_EQ(solver().solve(board), certify(board).answer()) << to_string(board);
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_P(ExactSolver, RefusesMasksThatAreNoBoards) {
  const auto solve = [](Shape shape, std::vector<std::uint64_t> walls,
                        std::vector<std::uint64_t> holes) {
    std::uint8_t answer = 0;
    solver().solve_masks(shape, walls, holes, {&answer, 1});
    return answer;
  };
  EXPECT_EQ(solve(Shape(2, 2), {8}, {0}), 2);
  EXPECT_THROW(solve(Shape(2, 2), {16}, {0}), InputError);
  EXPECT_THROW(solve(Shape(2, 2), {1}, {1}), InputError);
  EXPECT_THROW(solve(Shape(2, 2), {1, 1}, {0, 0}), InputError);
  EXPECT_THROW(solve(Shape(1, 257), {0, 0, 0, 0, 0}, {0, 0, 0, 0, 0}), LimitError);
}

TEST_P(ExactSolver, RefusesLayoutsOutsideTheSpace) {
  std::vector<std::uint8_t> answers(2);
  EXPECT_THROW(solver().solve_run(Layout(Shape(2, 2), 15), answers), InputError);
  const std::vector<std::uint64_t> indices = {3, 16};
  EXPECT_THROW(solver().solve_each(Shape(2, 2), indices, answers), InputError);
  EXPECT_THROW(solver().solve_each(Shape(3, 3), indices, {}), InputError);
  EXPECT_THROW(solver().solve_run_with_holes(Shape(2, 2), 80, answers), InputError);
  EXPECT_THROW(solver().solve_run_with_holes(Shape(2, 2), 81, answers), InputError);
  EXPECT_THROW(solver().solve_run_with_holes(Shape(1, 41), 0, answers), LimitError);
}

TEST(Runs, AreAnsweredInWholeBlocks) {
  Dice dice(12);
  const auto check = [&](Radix radix, std::initializer_list<Shape> shapes) {
    for (const Shape shape : shapes) {
      std::vector<std::uint8_t> found(radix.block_within(1 << 16));
      std::vector<std::uint8_t> expected(found.size());
      const RunStart run = {shape, radix,
                            dice.word() % radix.last_index(shape) / found.size() * found.size()};
      solve_run(find_solver("bitsliced"), run, expected);
      for (const char* name : {"automaton", "profile-dp"}) {
        solve_run(find_solver(name), run, found);
        EXPECT_TRUE(found == expected) << name << ' ' << to_string(shape) << ' ' << run.first;
      }
    }
  };
  check(kLayouts, {{1, 40}, {2, 8}, {2, 32}, {4, 16}, {5, 12}, {7, 9}});
  check(kWithHoles, {{1, 40},
                     {2, 5},
                     {2, 20},
                     {3, 7},
                     {4, 10},
                     {5, 8},
                     {6, 6},
                     {8, 5},
                     {10, 4},
                     {13, 3},
                     {20, 2},
                     {40, 1}});
}

TEST(Matching, TakesLargeBoardsOfMixedShapesTogether) {
  Dice dice(13);
  std::vector<Board> boards;
  for (int group = 0; group < 40; ++group) {
    const Shape shape(dice.between(1, 70), dice.between(1, 90));
    for (int i = group == 0 ? 600 : dice.between(1, 12); i > 0; --i)
      boards.push_back(dice.board(shape, dice.between(0, 30), dice.between(0, 20)));
  }
  std::vector<int> answers(boards.size());
  find_solver("matching").solve_boards(boards, answers);
  for (std::size_t i = 0; i < boards.size(); ++i)
    ASSERT_EQ(answers[i], certify(boards[i]).answer()) << boards[i];
}

TEST(Matching, FindsPathsLongerThanItsVectorSearchGoes) {
  for (const int turns : {100, 200}) {
    const Board board = board_with_long_path(turns);
    std::vector<int> answers(16);
    find_solver("matching").solve_boards(std::vector(16, board), answers);
    EXPECT_EQ(answers, std::vector(16, 4 * turns + 3));
  }
}

TEST(Greedy, IsSometimesTooLowAndNeverTooHigh) {
  EXPECT_EQ(find_solver("greedy").solve(read_board("../.X")), 1);
  Dice dice(10);
  for (int i = 0; i < 300; ++i) {
    const Board board = dice.board(Shape(dice.between(1, 9), dice.between(1, 9)), 30, 10);
    ASSERT_LE(find_solver("greedy").solve(board), certify(board).answer()) << to_string(board);
  }
}

TEST(Matching, IsRightOnOneBoardOfEveryShapeThatItsVectorsHold) {
  Dice dice(44);
  for (int rows = 1; rows <= 130; rows += rows < 34 ? 1 : 15) {
    for (int cols = 1; cols <= 33; ++cols) {
      const Board board =
          dice.board(Shape(rows, cols), dice.between(0, 40), dice.between(0, 1) * 20);
      ASSERT_EQ(find_solver("matching").solve(board), certify(board).answer()) << to_string(board);
    }
  }
}

TEST(Matching, IsRightOnOneBoardThatFitsAWord) {
  Dice dice(47);
  for (int i = 0; i < 5000; ++i) {
    const Shape shape(dice.between(1, 8), dice.between(1, 8));
    const Board board = dice.board(shape, dice.between(0, 40), dice.between(0, 1) * 20);
    ASSERT_EQ(find_solver("matching").solve(board), certify(board).answer()) << board;
  }
}

TEST(Matching, IsRightOnAStaircaseThatWindsThroughItsLargestBoard) {
  // Steps of two cells go to the right and back, from the top of the board to its bottom.
  for (const bool is_flipped : {false, true}) {
    Board board(Shape(128, 32), std::vector(std::size_t{128} * 32, Cell::wall));
    for (int row = 0; row < 128; ++row) {
      const int left = row % 60 < 30 ? row % 60 : 60 - row % 60;
      for (const int col : {left, left + 1})
        board.set(is_flipped ? 127 - row : row, col, Cell::open);
    }
    EXPECT_EQ(find_solver("matching").solve(board), certify(board).answer());
  }
}

TEST(Matching, FollowsALongPathOnOneBoard) {
  EXPECT_EQ(match_one_board(board_with_long_path(31)), 127);
}

TEST(Matching, AnswersOneBoardWhosePathIsTooLongForItsVectors) {
  std::string rows = "X..";
  for (int i = 0; i < 20; ++i) rows += "/..X/oXX/..X/X../XXo/X..";
  const Board board = read_board(rows + "/X.X");
  EXPECT_EQ(match_one_board(board), kGivenUp);
  EXPECT_EQ(find_solver("matching").solve(board), 82);
}

// The sanitizers cannot see into the one block that the solver takes.
TEST(PushRelabel, StaysWithinEachOfItsArrays) {
  Dice dice(45);
  for (const int cols : {7, 63, 64, 65, 127}) {
    const Board board = dice.board(Shape(40, cols), 5, 5);
    EXPECT_EQ(most_blockhouses(board, std::pmr::new_delete_resource()),
              find_solver("matching").solve(board))
        << board;
  }
}

TEST(BulkSolvers, TakeSmallBoardsOfMixedShapesTogether) {
  Dice dice(46);
  std::vector<Board> boards;
  for (const int count : {2100, 1, 255, 256, 3, 300, 300}) {
    const Shape shape(dice.between(1, 6), dice.between(1, 9));
    const int holes = count % 2 * 20;
    for (int i = 0; i < count; ++i) boards.push_back(dice.board(shape, 25, holes));
  }
  for (const char* name : {"automaton", "bitsliced", "matching"}) {
    std::vector<int> answers(boards.size());
    find_solver(name).solve_boards(boards, answers);
    for (std::size_t i = 0; i < boards.size(); ++i)
      ASSERT_EQ(answers[i], certify(boards[i]).answer()) << name << ": " << boards[i];
  }
}

TEST(Registry, NamesTheSolversWhenOneIsUnknown) {
  EXPECT_TRUE(mentions(error_of<InputError>([] { find_solver("dinic"); }), "naive, profile-dp"));
}

TEST(Registry, DefaultSolverSuitsTheBoard) {
  EXPECT_EQ(default_solver(Board(Shape(8, 40))).name(), "automaton");
  EXPECT_EQ(default_solver(Board(Shape(8, 20))).name(), "matching");
  EXPECT_EQ(default_solver(Board(Shape(5, 8))).name(), "matching");
  EXPECT_EQ(default_solver(Board(Shape(8, 5000))).name(), "push-relabel");
  EXPECT_EQ(default_solver(read_board(".o./...")).name(), "automaton");
  EXPECT_EQ(default_solver(Board(Shape(100, 100))).name(), "push-relabel");
}

}  // namespace firenet
