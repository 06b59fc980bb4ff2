#include "boards/formats/answer_writer.hpp"

#include "core/cost.hpp"

namespace firenet {

void AnswerWriter::add(const Board& board) {
  constexpr std::size_t kMostCells = 1 << 19;
  if (board.shape() != waiting_.shape()) write_waiting();
  if (waiting_.size() == 0) waiting_.reset({.shape = board.shape(), .has_holes = true}, {0, 0});
  waiting_.push_back(board);
  const std::size_t most_waiting = kMostCells / std::max(board.shape().cells(), kMaxMaskCells);
  if (waiting_.size() >= most_waiting) write_waiting();
}

void AnswerWriter::write_waiting() {
  if (waiting_.size() == 0) return;
  std::vector<int> answers(waiting_.size());
  answer_batch(waiting_, std::span(answers));
  waiting_.reset(waiting_.workload(), {0, 0});
  for (const int answer : answers) output_.write(problem_.output(++written_, answer));
}

}  // namespace firenet
