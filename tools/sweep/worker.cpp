#include "sweep/worker.hpp"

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

Worker::Worker(const Source& source, const std::vector<const Solver*>& solvers)
    : source_(source),
      solvers_(solvers),
      result_(empty_result(source.shape(), solvers)),
      bytes_(solvers.size()),
      ints_(solvers.size()) {}

void Worker::check(Range ranks) {
  source_.fill(ranks, batch_);
  if (batch_.form == Form::boards) {
    compare(ints_);
    for (const int answer : ints_[0]) ++result_.answers[answer];
  } else {
    compare(bytes_);
    count_answers(bytes_[0], histogram_);
  }
  result_.boards += batch_.size();
  result_.ranks += ranks.size();
}

ShapeResult Worker::take_result() {
  for (int answer = 0; const std::uint64_t layouts : std::exchange(histogram_, {})) {
    if (layouts != 0) result_.answers[answer] = layouts;
    ++answer;
  }
  return std::exchange(result_, empty_result(source_.shape(), solvers_));
}

// Leaves the right answers in answers[0].
template <class Answer>
void Worker::compare(std::vector<Answers<Answer>>& answers) {
  for (std::size_t s = 0; s < solvers_.size(); ++s) {
    answers[s].resize(batch_.size());
    const Stopwatch watch;
    solve_batch(*solvers_[s], batch_, std::span(answers[s]));
    result_.solvers[s].seconds += watch.seconds();
  }
  const auto agrees = [&](const Answers<Answer>& other) { return other == answers[0]; };
  if (!std::all_of(answers.begin() + 1, answers.end(), agrees)) settle_disputes(answers);
}

// Blames each solver that differs from the certificate.
template <class Answer>
void Worker::settle_disputes(std::vector<Answers<Answer>>& answers) {
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    const auto agrees = [&](const Answers<Answer>& other) { return other[i] == answers[0][i]; };
    if (std::ranges::all_of(answers, agrees)) continue;
    const Board board = batch_.board(i);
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
