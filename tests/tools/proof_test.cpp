#include "commands/prove/prove.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

// As a compact table reads it: from the last row to the first.
int answer_by(std::span<const Transition> transitions, const Board& board) {
  Transition step = 0;
  int answer = 0;
  for (int row = board.rows() - 1; row >= 0; --row) {
    std::uint32_t walls = 0;
    for (int col = 0; col < board.cols(); ++col)
      walls |= static_cast<std::uint32_t>(board.at(row, col)) << col;
    step = transitions[(next_state(step) << board.cols()) + walls];
    answer += gain(step);
  }
  return answer;
}

}  // namespace

TEST(Proof, FindsOnePairForEachState) {
  for (int width = 1; const std::uint64_t states : {2, 5, 15, 51, 190, 811}) {
    const Proof proof = prove(width, {});
    EXPECT_TRUE(proof.ok());
    EXPECT_EQ(proof.states, states);
    EXPECT_EQ(prove_graph(explore(width, 20, true, [](const StateGraph&) {}), {}).states, states);
    ++width;
  }
}

TEST(Proof, FindsTheStatesOfBoardsWithHoles) {
  for (int width = 3; const std::uint64_t states : {16, 68, 406, 3762}) {
    const Proof proof = prove(width++, {}, true);
    EXPECT_TRUE(proof.ok());
    EXPECT_EQ(proof.states, states);
  }
}

TEST(Proof, CatchesAnyWrongGainOrNextStateWithABoardThatDiffers) {
  const std::vector<Transition> right = build_transitions(5);
  Dice dice(13);
  for (int i = 0; i < 40; ++i) {
    std::vector<Transition> wrong = right;
    // The last states are the rarest.
    Transition& entry = wrong[i < 10 ? wrong.size() - 1 - i : dice.word() % wrong.size()];
    entry = i % 2 == 0 ? entry ^ 1
                       : ((next_state(entry) + dice.between(1, 189)) % 190) << 8 | gain(entry);
    const Mismatch found = prove_transitions(5, kLayouts, wrong, 0).difference.value();
    ASSERT_EQ(found.actual, answer_by(wrong, found.board));
    ASSERT_EQ(found.expected, find_solver("matching").solve(found.board));
    ASSERT_NE(found.actual, found.expected) << to_string(found.board);
  }
}

TEST(Proof, CatchesAWrongGainOfARowWithHoles) {
  const std::vector<Transition> right = build_transitions(4, kWithHoles);
  Dice dice(15);
  for (int i = 0; i < 40; ++i) {
    std::vector<Transition> wrong = right;
    wrong[dice.word() % wrong.size()] ^= 1;
    const Mismatch found = prove_transitions(4, kWithHoles, wrong, 0).difference.value();
    ASSERT_EQ(found.expected, find_solver("matching").solve(found.board));
    ASSERT_EQ(std::abs(found.actual - found.expected), 1) << to_string(found.board);
  }
}

TEST(Proof, CatchesAWrongStepOfTheCensus) {
  Dice dice(14);
  for (int i = 0; i < 80; ++i) {
    StateGraph wrong = explore(
        5, 20, true, [](const StateGraph&) {},
        i % 2 == 0 ? Obstacles::walls : Obstacles::walls_and_holes);
    std::vector<StateGraph::Step>& steps = wrong.steps[dice.between(0, 4)];
    StateGraph::Step& step = steps[dice.word() % steps.size()];
    step.gain = step.gain == 0;
    const Mismatch found = prove_graph(wrong, {}).difference.value();
    ASSERT_EQ(found.expected, find_solver("matching").solve(found.board));
    ASSERT_EQ(std::abs(found.actual - found.expected), 1) << to_string(found.board);
  }
}

}  // namespace firenet
