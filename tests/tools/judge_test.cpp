#include "commands/judge/judge.hpp"

#include <deque>
#include <set>

#include <gtest/gtest.h>

#include "commands/grade/grade.hpp"
#include "commands/judge/plan.hpp"
#include "helpers.hpp"
#include "scripted.hpp"

namespace firenet {
namespace {

using Step = Scripted::Step;

Space squares_of(int side) { return space_to_judge(Space(Shape(side, side)), {1}); }

void expect_real_runs(const Scripted& program, const Judgement& judgement) {
  for (const Failure& failure : judgement.failures) {
    const std::pair run(to_input(failure.cases, judgement.writer), failure.trial.run.output);
    EXPECT_NE(std::ranges::count(program.runs, run), 0) << run.first << run.second;
  }
}

Submission submission_of(const std::string& name, Scripted& program, const Space& space,
                         const JudgeOptions& options = {}) {
  Submission one{.path = name,
                 .name = name,
                 .judged = program.program(),
                 .judgement = program.judge_on(space, options)};
  one.verdict = one.judgement->verdict();
  return one;
}

std::string row_of(Scripted& program, const Space& space, const JudgeOptions& options = {}) {
  Grading grading;
  grading.submissions.push_back(submission_of("ann", program, space, options));
  return to_text(grading);
}

Scripted::Script wrong_at(const std::vector<std::uint64_t>& ranks) {
  return [=](const Case& one, std::size_t) {
    return Step{static_cast<int>(std::ranges::count(ranks, one.rank))};
  };
}

}  // namespace

TEST(Judge, OneTimeoutIsNoVerdict) {
  for (const int timeouts : {1, 2}) {
    int seen = 0;
    Scripted program([&](const Case& one, std::size_t) {
      return Step{0, one.rank == 5 && ++seen <= timeouts ? 9 : 0.1};
    });
    EXPECT_EQ(program.judge_on(squares_of(2), {.batch = 1}).verdict(),
              timeouts == 1 ? Verdict::accepted : Verdict::time_limit);
  }
}

TEST(Judge, TheBoardOnWhichAProgramHangsIsFoundAndFailsAlone) {
  const Board trap = read_board(".../.X./...");
  Scripted hangs(
      [&](const Case& one, std::size_t) { return Step{0, one.board == trap ? 1e9 : 0.001}; });
  for (const Space& space : {squares_of(3), Space(std::vector{trap})}) {
    const Judgement judgement = hangs.judge_on(space);
    EXPECT_EQ(judgement.verdict(), Verdict::time_limit);
    ASSERT_TRUE(judgement.counterexample().has_one_board());
    EXPECT_EQ(judgement.counterexample().cases[0].board, trap);
    EXPECT_TRUE(
        mentions(explain(judgement.counterexample()), "alone, the program ran for more than 2 s"));
  }
}

TEST(Judge, ASlowProgramIsAcceptedAndOneThatHangsIsNot) {
  Scripted slow([](const Case&, std::size_t) { return Step{0, 0.01}; });
  const Judgement accepted = slow.judge_on(squares_of(3));
  EXPECT_EQ(accepted.verdict(), Verdict::accepted);
  EXPECT_GT(accepted.tally.split_timeouts, 0U);

  Scripted hangs(
      [](const Case&, std::size_t place) { return Step{0, place == 100 ? 1e9 : 0.001}; });
  const Judgement rejected = hangs.judge_on(squares_of(3));
  EXPECT_EQ(rejected.verdict(), Verdict::time_limit);
  EXPECT_EQ(rejected.counterexample().cases.size(), 101U);
}

TEST(Judge, ReportsOnlyRunsThatHappened) {
  Scripted drifts([](const Case& one, std::size_t place) {
    return Step{one.rank == 9 ? 100 + static_cast<int>(place) : 0};
  });
  const Judgement judgement = drifts.judge_on(squares_of(2));
  EXPECT_EQ(judgement.counterexample().trial.answers.at(0),
            judgement.counterexample().cases[0].expected + 100);
  expect_real_runs(drifts, judgement);

  int seen = 0;
  Scripted once(
      [&](const Case& one, std::size_t) { return Step{one.rank == 9 && ++seen == 1 ? 1 : 0}; });
  const Judgement flaky = once.judge_on(squares_of(2));
  EXPECT_EQ(flaky.counterexample().is_repeatable, false);
  expect_real_runs(once, flaky);
}

TEST(Judge, ARejectedProgramGetsOnlySoLongIfAsked) {
  const auto leaks = [](const Case& one, std::size_t place) {
    return Step{one.rank % 7 == 3 ? 1 : 0, 0.002, place == 170};
  };
  Scripted cut(leaks);
  const std::string row = row_of(cut, squares_of(4), {.seconds_after_failure = 20});
  EXPECT_LT(cut.now, 24);
  for (const char* part :
       {"wrong-answer", "+  ", "also runtime-error on an input of 171", "count is partial"})
    EXPECT_TRUE(mentions(row, part));

  Scripted whole(leaks);
  EXPECT_FALSE(whole.judge_on(squares_of(4)).is_partial());
}

TEST(Grade, ARowSaysWhatItsCountMeans) {
  Scripted overruns([](const Case& one, std::size_t place) {
    return Step{one.rank == 3 || place >= 100 ? 1 : 0};
  });
  EXPECT_TRUE(mentions(row_of(overruns, squares_of(3)), "fail only in longer inputs"));
  Scripted short_last([](const Case& one, std::size_t place) {
    return Step{one.rank % 2 == 1 || place >= 240 ? 1 : 0};
  });
  EXPECT_TRUE(mentions(row_of(short_last, squares_of(3), {.batch = 250}), "longer inputs"));
  Scripted both(
      [](const Case& one, std::size_t) { return Step{one.rank == 0 ? 1 : 0, 0, one.rank == 300}; });
  EXPECT_TRUE(mentions(row_of(both, squares_of(3)),
                       "1+  .../.../...: the answer is 3, not 4; also runtime-error"));
  Scripted plain(wrong_at({3, 200, 400}));
  EXPECT_FALSE(mentions(row_of(plain, squares_of(3)), "longer inputs"));
  Scripted crashes([](const Case&, std::size_t place) { return Step{0, 0, place == 100}; });
  EXPECT_FALSE(mentions(row_of(crashes, squares_of(3)), " 0  "));
}

TEST(Grade, ChoosesTheFewestTests) {
  const Space space = squares_of(2);
  std::deque<Scripted> programs;
  std::vector<Submission> all;
  // Board 1 catches the most, but 2 and 3 together catch all.
  for (const std::vector<std::uint64_t>& ranks :
       {std::vector<std::uint64_t>{2}, {1, 2}, {1, 2}, {3}, {1, 3}, {1, 3}, {}})
    all.push_back(
        submission_of(std::to_string(all.size()), programs.emplace_back(wrong_at(ranks)), space));
  const TestSet set = choose_tests(all, space, no_progress);
  ASSERT_EQ(set.tests.size(), 2U);
  EXPECT_EQ(set.tests[0].catches, (std::vector<std::string>{"0", "1", "2"}));
  EXPECT_EQ(set.tests[1].catches, (std::vector<std::string>{"3", "4", "5"}));
  EXPECT_TRUE(set.is_smallest);
}

TEST(Grade, DoesNotBlameAFailureThatDoesNotComeBack) {
  int crashes = 0;
  Scripted wrong(wrong_at({3}));
  Scripted unlucky([&](const Case&, std::size_t) { return Step{0, 0, crashes-- > 0}; });
  std::vector<Submission> all;
  all.push_back(submission_of("wrong", wrong, squares_of(2)));
  all.push_back(submission_of("unlucky", unlucky, squares_of(2)));
  crashes = 1;
  TestSet set = choose_tests(all, squares_of(2), no_progress);
  ASSERT_EQ(set.tests.at(0).catches.size(), 2U);
  reject_caught(all, set, no_progress);
  EXPECT_EQ(all[1].verdict, Verdict::accepted);
  EXPECT_EQ(set.tests[0].catches, std::vector<std::string>{"wrong"});
}

TEST(Judge, TheDefaultBoardsOfASiblingProblemReachItsExtremes) {
  for (const Problem& problem : problems().subspan(1)) {
    std::set<std::string> kinds;
    const Space space = default_space(problem);
    visit_boards(space, {space.size() - 200, space.size()}, [&](const Board& board, const Part&) {
      const auto has_mostly = [&](Cell cell) {
        return std::ranges::count(board.cells(), cell) > board.shape().cells() * 85 / 100;
      };
      EXPECT_LE(board.shape().long_side(), problem.largest_side);
      if (board.shape().long_side() < problem.largest_side) return;
      if (board.shape().narrow_side() == 1) kinds.insert(to_string(board.shape()));
      for (const Cell cell : {Cell::open, Cell::wall, Cell::hole}) {
        if (board.rows() == board.cols() && has_mostly(cell))
          kinds.insert(std::to_string(static_cast<int>(cell)));
      }
    });
    EXPECT_EQ(kinds.size(), 2U + (problem.is_square ? 0 : 2) + (problem.has_holes ? 1 : 0))
        << problem.name;
  }
}

}  // namespace firenet
