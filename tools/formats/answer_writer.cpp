#include "formats/answer_writer.hpp"

#include <firenet/registry.hpp>

#include "core/cost.hpp"

namespace firenet {

void AnswerWriter::add(const Board& board) {
  constexpr std::size_t kMostWaiting = 2048;
  if (board.shape() != shape_ || walls_.size() >= kMostWaiting) write_waiting();
  shape_ = board.shape();
  if (shape_.cells() > kMaxMaskCells)
    return output_.write(problem_.output(++written_, default_solver(board).solve(board)));
  const std::size_t at = walls_.size();
  for (std::size_t word = 0; word < mask_words(shape_); ++word) {
    walls_.push_back(0);
    holes_.push_back(0);
  }
  pack(board.cells(), Cell::wall, &walls_[at]);
  pack(board.cells(), Cell::hole, &holes_[at]);
}

void AnswerWriter::write_waiting() {
  if (walls_.empty()) return;
  std::vector<std::uint8_t> answers(walls_.size() / mask_words(shape_));
  fastest_solver({shape_, Form::masks}).solve_masks(shape_, walls_, holes_, answers);
  walls_.clear();
  holes_.clear();
  for (const std::uint8_t answer : answers) output_.write(problem_.output(++written_, answer));
}

}  // namespace firenet
