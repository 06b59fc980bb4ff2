#include "formats/answer_writer.hpp"

#include "core/cost.hpp"

namespace firenet {

void AnswerWriter::add(const Board& board) {
  constexpr std::size_t kMostWaiting = 2048;
  if (board.shape() != waiting_.shape()) write_waiting();
  if (waiting_.size() == 0) waiting_.reset({.shape = board.shape(), .has_holes = true}, {0, 0});
  waiting_.push_back(board);
  if (waiting_.size() == kMostWaiting || !waiting_.workload().are_small()) write_waiting();
}

void AnswerWriter::write_waiting() {
  if (waiting_.size() == 0) return;
  std::vector<int> answers(waiting_.size());
  answer_batch(waiting_, std::span(answers));
  waiting_.reset(waiting_.workload(), {0, 0});
  for (const int answer : answers) output_.write(problem_.output(++written_, answer));
}

}  // namespace firenet
