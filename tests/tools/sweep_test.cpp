#include <atomic>

#include <hwy/targets.h>

#include <firenet/sweep.hpp>

#include "commands/sweep/histogram.hpp"
#include "helpers.hpp"
#include "tools/reference.hpp"

namespace firenet {
namespace {

// Right, except that it adds `error` on one layout.
class WrongOnce final : public Solver {
 public:
  WrongOnce(const std::string& name, std::uint64_t index, int error = 1)
      : Solver(name, ""), index_(index), error_(error) {}

 private:
  int answer(const Board& board) const override {
    const bool is_wrong = board.layout() == Layout(board.shape(), index_);
    return find_solver("matching").solve(board) + (is_wrong ? error_ : 0);
  }

  std::uint64_t index_;
  int error_;
};

std::vector<const Solver*> named(const std::vector<std::string>& names) {
  std::vector<const Solver*> solvers(names.size());
  std::ranges::transform(names, solvers.begin(), [](auto& name) { return &find_solver(name); });
  return solvers;
}

}  // namespace

TEST(Sweep, HistogramsEqualTheReference) {
  for (const Shape shape : {Shape(1, 1), Shape(3, 2), Shape(4, 4), Shape(3, 6), Shape(5, 4)}) {
    const SpaceReport report = sweep(shape, named({"automaton", "bitsliced"}));
    std::vector<std::string> lines;
    for (const std::uint64_t count : report.answers) {
      lines.push_back(std::to_string(lines.size()) + ',' + std::to_string(count));
    }
    EXPECT_TRUE(report.ok());
    EXPECT_EQ(lines, reference_lines("census.csv", shape));
  }
}

TEST(Sweep, RunningSumIsWrongOnTheKnownNumberOfLayouts) {
  for (int side = 1; const std::uint64_t wrong : {0, 0, 141}) {
    const SpaceReport report = sweep(Shape(side, side), named({"running-sum", "matching"}));
    EXPECT_EQ(report.solvers[0].mismatches, wrong);
    EXPECT_EQ(report.solvers[1].mismatches, 0U);
    ++side;
  }
}

TEST(Sweep, BlamesByCertificateAndNotByVote) {
  const WrongOnce first("first", 77);
  const WrongOnce second("second", 77);
  const SpaceReport report = sweep(Shape(3, 3), {&first, &second, &find_solver("naive")});
  EXPECT_EQ(report.solvers[0].mismatches, 1U);
  EXPECT_EQ(report.solvers[1].counterexamples.at(0).layout.index(), 77U);
  EXPECT_EQ(report.solvers[2].mismatches, 0U);
  EXPECT_EQ(report.answers, sweep(Shape(3, 3), named({"naive", "matching"})).answers);
}

TEST(Sweep, SeesOneWrongLayoutAtEitherEndHoweverWild) {
  for (const std::uint64_t index : {0, 4095}) {
    for (const int error : {-1, 256, -256}) {
      const WrongOnce wrong("wrong", index, error);
      EXPECT_EQ(sweep(Shape(3, 4), {&find_solver("automaton"), &wrong}).solvers[1].mismatches, 1U);
    }
  }
}

TEST(Sweep, ResultsDependOnTheSeedAndNotOnTheThreads) {
  const auto run = [](int threads, std::uint64_t seed) {
    const SpaceReport report =
        sweep(Shape(6, 7), named({"greedy", "bitsliced"}), {threads, Sample{5000, seed}});
    return std::tuple(report.answers, report.solvers[0].mismatches,
                      report.solvers[0].counterexamples.at(2).layout.index());
  };
  EXPECT_EQ(run(1, 9), run(5, 9));
  EXPECT_NE(run(1, 9), run(1, 10));
}

TEST(Sweep, RefusesWhatProvesNothingOrCannotEnd) {
  EXPECT_THROW(sweep(Shape(2, 2), named({"naive"})), InputError);
  EXPECT_THROW(sweep(Shape(2, 2), named({"naive", "naive"})), InputError);
  EXPECT_THROW(sweep(Shape(8, 8), named({"automaton", "bitsliced"})), LimitError);
}

TEST(Sweep, IsNeverOkOnNoBoards) {
  const auto solvers = named({"greedy", "matching"});
  for (const Selection& none : {Selection{.answer = 99}, {.where = {"guards=99"}}, {.limit = 0}})
    EXPECT_THROW(sweep(Space(Shape(3, 3), none), solvers), InputError);
  EXPECT_THROW(sweep(Space(std::vector<Board>()), solvers), InputError);
  EXPECT_THROW(sweep(Shape(3, 3), solvers, {.sample = Sample{0}}), InputError);
}

TEST(Sweep, TakesHolesAndLargeBoards) {
  const SweepResult result =
      sweep(Space(Shape(3, 3), {.with_holes = true}), named({"naive", "matching"}));
  std::vector<std::string> lines;
  for (const auto& [answer, boards] : result.shapes.at(0).answers) {
    lines.push_back(std::to_string(answer) + ',' + std::to_string(boards));
  }
  EXPECT_TRUE(result.ok());
  EXPECT_EQ(lines, reference_lines("census-holes.csv", Shape(3, 3)));
  EXPECT_TRUE(sweep(Space(Shape(2, 5), {.with_holes = true}), named({"naive", "automaton"})).ok());
}

TEST(Sweep, ShrinksUntilNoStepStillFails) {
  const Solver& greedy = find_solver("greedy");
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Space space(Shape(30, 45), {.sample = Sample{3, seed}, .hole_density = 0.1});
    const Mismatch shrunk =
        sweep(space, named({"greedy", "matching"})).shapes[0].solvers[0].shrunk.value();
    ASSERT_EQ(shrunk.actual, greedy.solve(shrunk.board));
    ASSERT_LT(shrunk.actual, shrunk.expected);
    ASSERT_LE(shrunk.board.shape().cells(), 16) << to_string(shrunk.board);
    for (int cell = 0; cell < shrunk.board.shape().cells(); ++cell) {
      Board filled = shrunk.board;
      filled.set(cell / filled.cols(), cell % filled.cols(), Cell::wall);
      ASSERT_TRUE(filled == shrunk.board ||
                  greedy.solve(filled) == find_solver("naive").solve(filled));
    }
  }
}

TEST(Sweep, CountsTheVeryFirstCall) {
  class WrongAtFirst final : public Solver {
   public:
    WrongAtFirst() : Solver("wrong-at-first", "") {}

   private:
    int answer(const Board& board) const override {
      return is_first_.exchange(false) ? 0 : find_solver("matching").solve(board);
    }

    mutable std::atomic<bool> is_first_ = true;
  } wrong;
  EXPECT_EQ(sweep(Shape(3, 3), {&wrong, &find_solver("naive")}).solvers[0].mismatches, 1U);
}

TEST(Sweep, ThatIsStoppedIsNotOk) {
  std::uint64_t last = 0;
  const SweepResult result = sweep(Space(Shape(7, 7)), named({"automaton", "bitsliced"}),
                                   [&](std::uint64_t done, std::uint64_t total) {
                                     EXPECT_EQ(total, std::uint64_t{1} << 49);
                                     return (last = done) < 1000;
                                   });
  EXPECT_EQ(result.shapes[0].boards, last);
  EXPECT_FALSE(result.ok());
}

TEST(Histogram, EqualsCountingByHandOnEveryVectorTarget) {
  Dice dice(8);
  std::vector<std::uint8_t> answers(70'001);
  std::vector<std::uint64_t> expected(256);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i] = static_cast<std::uint8_t>(i < 20'000    ? 7
                                           : i == 50'000 ? 255
                                                         : dice.between(3, 14));
    ++expected[answers[i]];
  }
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<std::uint64_t> histogram;
    EXPECT_TRUE(count_if_equal(answers, answers, histogram));
    EXPECT_EQ(histogram, expected) << hwy::TargetName(target);
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Sweep, AResultPrintsItsSmallestCounterexampleAndAVerdict) {
  const auto printed = [](const char* solver) {
    return testing::PrintToString(
        sweep(Space(Shape(3, 3)), {&find_solver(solver), &find_solver("matching")}));
  };
  EXPECT_EQ(printed("naive"), "OK: no mismatch in 512 boards.\n");
  EXPECT_TRUE(mentions(printed("running-sum"), "X../.../... (index 1): the answer is 3, not 4"));
  EXPECT_TRUE(mentions(printed("running-sum"), "\nFAILED: "));
}

}  // namespace firenet
