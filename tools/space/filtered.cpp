#include <numeric>

#include <firenet/registry.hpp>

#include "space/source.hpp"
#include "space/symmetry.hpp"

namespace firenet {
namespace {

class Filtered final : public Source {
 public:
  Filtered(SourcePtr source, bool unique, std::optional<int> answer)
      : Source({.shape = source->shape(),
                .ranks = source->traits().ranks,
                .has_holes = source->traits().has_holes,
                .skips_ranks = true}),
        source_(std::move(source)),
        unique_(unique),
        answer_(answer) {
    if (unique && form() == Form::layouts) symmetries_.emplace(shape());
  }

 private:
  void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const override {
    Batch batch;
    source_->fill(ranks, batch);
    std::vector<std::uint8_t> answers(batch.size());
    if (answer_) solve_batch(find_solver("automaton"), batch, answers);
    indices.clear();
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answer_ && answers[i] != *answer_) continue;
      if (!unique_ || symmetries_->is_lowest(batch.index(i))) indices.push_back(batch.index(i));
    }
  }

  void list_boards(Range ranks, std::vector<Board>& boards) const override {
    Batch batch{.boards = std::move(boards)};
    source_->fill(ranks, batch);
    boards = std::move(batch.boards);
    std::erase_if(boards, [&](const Board& board) {
      return (unique_ && !is_lowest(board)) ||
             (answer_ && default_solver(board).solve(board) != *answer_);
    });
  }

  SourcePtr source_;
  bool unique_;
  std::optional<int> answer_;
  std::optional<Symmetries> symmetries_;
};

}  // namespace

SourcePtr filtered(SourcePtr source, bool unique, std::optional<int> answer) {
  return std::make_shared<Filtered>(std::move(source), unique, answer);
}

}  // namespace firenet
