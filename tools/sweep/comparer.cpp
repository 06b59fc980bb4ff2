#include "sweep/comparer.hpp"

#include <algorithm>
#include <utility>

#include <firenet/certificate.hpp>

#include "sweep/histogram.hpp"
#include "system/progress.hpp"

namespace firenet {
namespace {

// A bulk call gives 255 for what does not fit a byte. One more call tells what that was.
int answer_given(std::uint8_t stored, const Solver& solver, const Board& board) {
  if (stored < UINT8_MAX) return stored;
  const int whole = solver.solve(board);
  return std::in_range<std::uint8_t>(whole) ? stored : whole;
}

int answer_given(int stored, const Solver& /*solver*/, const Board& /*board*/) { return stored; }

}  // namespace

Comparer::Comparer(Shape shape, std::vector<const Solver*> solvers)
    : solvers_(std::move(solvers)),
      result_(empty_result(shape, solvers_)),
      bytes_(solvers_.size()),
      ints_(solvers_.size()) {}

void Comparer::check(const Batch& batch) {
  if (batch.form == Form::boards) {
    compare(batch, ints_);
    for (const int answer : ints_[0]) ++result_.answers[answer];
  } else {
    compare(batch, bytes_);
    count_answers(bytes_[0], histogram_);
  }
  result_.boards += batch.size();
}

ShapeResult Comparer::take_result() {
  for (int answer = 0; const std::uint64_t layouts : std::exchange(histogram_, {})) {
    if (layouts != 0) result_.answers[answer] = layouts;
    ++answer;
  }
  return std::exchange(result_, empty_result(result_.shape, solvers_));
}

// Leaves the right answers in answers[0].
template <class Answer>
void Comparer::compare(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t s = 0; s < solvers_.size(); ++s) {
    answers[s].resize(batch.size());
    const Stopwatch watch;
    solve_batch(*solvers_[s], batch, std::span(answers[s]));
    result_.solvers[s].seconds += watch.seconds();
    result_.solvers[s].boards += batch.size();
  }
  const auto agrees = [&](const Answers<Answer>& other) { return other == answers[0]; };
  if (!std::all_of(answers.begin() + 1, answers.end(), agrees)) settle_disputes(batch, answers);
}

// Blames each solver that differs from the certificate.
template <class Answer>
void Comparer::settle_disputes(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto agrees = [&](const Answers<Answer>& other) { return other[i] == answers[0][i]; };
    if (std::ranges::all_of(answers, agrees)) continue;
    const Board board = batch.board(i);
    const int expected = certify(board).answer();
    for (std::size_t s = 0; s < solvers_.size(); ++s) {
      if (answers[s][i] == expected) continue;
      SolverResult& wrong = result_.solvers[s];
      ++wrong.mismatches;
      if (!is_among_smallest(wrong.counterexamples, board)) continue;
      keep_if_small(wrong.counterexamples,
                    {board, expected, answer_given(answers[s][i], *solvers_[s], board)});
    }
    answers[0][i] = static_cast<Answer>(expected);
  }
}

}  // namespace firenet
