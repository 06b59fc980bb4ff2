#include "commands/sweep/comparer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <firenet/certificate.hpp>

#include "base/system/progress.hpp"
#include "commands/sweep/histogram.hpp"

namespace firenet {
namespace {

int answer_given(std::uint8_t stored, const Solver& solver, const Board& board) {
  return full_answer(stored, solver, board);
}
int answer_given(int stored, const Solver& /*solver*/, const Board& /*board*/) { return stored; }

}  // namespace

Comparer::Comparer(const Part& part, std::vector<ChosenSolver> solvers, std::uint64_t spot_checks,
                   std::uint64_t boards)
    : solvers_(std::move(solvers)),
      spot_share_(static_cast<double>(spot_checks) /
                  std::min(static_cast<double>(std::min(part.ranks, boards)),
                           std::exp2(part.shape.cells()))),
      wrong_(solvers_.size()),
      result_(empty_result(part.shape, solvers_)),
      bytes_(solvers_.size()),
      ints_(solvers_.size()) {}

void Comparer::check(const Batch& batch) {
  const auto all_agree = [](const auto& answers, std::size_t end) {
    return std::all_of(answers.begin() + 1, answers.begin() + end,
                       [&](const auto& other) { return other == answers[0]; });
  };
  if (!batch.workload().are_small()) {
    solve(batch, ints_);
    if (!all_agree(ints_, ints_.size())) settle_disputes(batch, ints_);
    for (const int answer : ints_[0]) ++result_.answers[answer];
  } else {
    // The last solver is compared in the pass that counts.
    solve(batch, bytes_);
    if (!all_agree(bytes_, std::max<std::size_t>(bytes_.size() - 1, 1)) ||
        !count_if_equal(bytes_[0], bytes_.back(), histogram_)) {
      settle_disputes(batch, bytes_);
      count_if_equal(bytes_[0], bytes_[0], histogram_);
    }
  }
  for (std::size_t s = 0; s < solvers_.size(); ++s) check_other_functions(s, batch);
  result_.boards += batch.size();
}

ShapeResult Comparer::take_result() {
  for (int answer = 0; const std::uint64_t layouts : std::exchange(histogram_, {})) {
    if (layouts != 0) result_.answers[answer] = layouts;
    ++answer;
  }
  return std::exchange(result_, empty_result(result_.shape, solvers_));
}

template <class Answer>
void Comparer::solve(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t s = 0; s < solvers_.size(); ++s) {
    answers[s].resize(batch.size());
    wrong_[s].clear();
    const Stopwatch watch;
    batch.solve(*solvers_[s].solver, std::span(answers[s]));
    result_.solvers[s].seconds += watch.seconds();
    result_.solvers[s].boards += batch.size();
  }
}

// Blames each solver that differs from the certificate, and leaves the right answers in answers[0].
template <class Answer>
void Comparer::settle_disputes(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto agrees = [&](const Answers<Answer>& other) { return other[i] == answers[0][i]; };
    if (std::ranges::all_of(answers, agrees)) continue;
    const Board board = batch.board(i);
    const int expected = certify(board).answer();
    for (std::size_t s = 0; s < solvers_.size(); ++s) {
      if (answers[s][i] == expected) continue;
      wrong_[s].push_back(i);
      blame(s, board, expected,
            [&] { return answer_given(answers[s][i], *solvers_[s].solver, board); });
    }
    answers[0][i] = static_cast<Answer>(expected);
  }
}

void Comparer::blame(std::size_t solver, const Board& board, int expected,
                     const std::function<int()>& actual) {
  SolverResult& wrong = result_.solvers[solver];
  ++wrong.mismatches;
  if (is_among_smallest(wrong.counterexamples, board))
    keep_if_small(wrong.counterexamples, {board, expected, actual()});
}

void Comparer::check_other_functions(std::size_t solver, const Batch& batch) {
  const ChosenSolver& chosen = solvers_[solver];
  if (!chosen.check_functions) return;
  for (const FunctionCheck& check :
       chosen.check_functions({batch, bytes_[0], wrong_[solver], spot_share_})) {
    FunctionResult& found = result_.solvers[solver].functions[check.name];
    found = {found.boards + check.boards, found.mismatches + check.mismatches};
    for (const auto& wrong : check.newly_wrong) {
      const Board board = batch.board(wrong.first);
      blame(solver, board, bytes_[0][wrong.first],
            [&] { return full_answer(wrong.second, *chosen.solver, board); });
    }
  }
}

}  // namespace firenet
