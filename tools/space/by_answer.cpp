// The layouts with one answer, at a cost that follows their number.
#include <algorithm>

#include "census/answer_index.hpp"
#include "census/board_count.hpp"
#include "space/random.hpp"
#include "space/source.hpp"

namespace firenet {
namespace {

// Exactly uniform: a draw that is too large is dropped.
mpz_class random_below(const mpz_class& bound, RandomStream random) {
  const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
  for (;;) {
    mpz_class draw;
    for (std::size_t drawn = 0; drawn < bits; drawn += 64) draw = (draw << 64) + random.word();
    draw >>= -bits % 64;
    if (draw < bound) return draw;
  }
}

std::uint64_t ranks_of(const mpz_class& boards, const std::optional<Sample>& sample) {
  if (sample) return boards > 0 ? sample->size : 0;
  return boards < kSpaceLimit ? boards.get_ui() : kSpaceLimit;
}

class ByAnswer final : public Source {
 public:
  // The index is of the shape, or with `by_cols` of its transpose.
  ByAnswer(Shape shape, AnswerIndex index, bool by_cols, std::optional<Sample> sample)
      : Source({.shape = shape, .ranks = ranks_of(index.size(), sample)}),
        index_(std::move(index)),
        by_cols_(by_cols),
        sample_(sample) {}

 private:
  template <class Take>
  void for_each_board(Range ranks, Take take) const {
    const Shape read = by_cols_ ? Shape(shape().cols(), shape().rows()) : shape();
    Board board(read);
    const auto take_cells = [&](std::span<const Cell> cells) {
      board.assign(read, cells);
      by_cols_ ? take(board.transposed()) : take(board);
    };
    if (!sample_) return index_.visit(ranks.begin, ranks.size(), take_cells);
    for (std::uint64_t rank = ranks.begin; rank < ranks.end; ++rank) {
      index_.visit(random_below(index_.size(), RandomStream(random_word(sample_->seed, rank))), 1,
                   take_cells);
    }
  }

  void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const override {
    indices.clear();
    for_each_board(ranks,
                   [&](const Board& board) { indices.push_back(board.layout().value().index()); });
  }

  void list_boards(Range ranks, std::vector<Board>& boards) const override {
    boards.clear();
    for_each_board(ranks, [&](const Board& board) { boards.push_back(board); });
  }

  AnswerIndex index_;
  bool by_cols_;
  std::optional<Sample> sample_;
};

class SortedLayouts final : public Source {
 public:
  explicit SortedLayouts(const Source& source) : Source(source.traits()) {
    if (traits().ranks > 0) source.fill({0, traits().ranks}, all_);
    std::ranges::sort(all_.indices);
  }

 private:
  void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const override {
    indices.assign(all_.indices.data() + ranks.begin, all_.indices.data() + ranks.end);
  }
  void list_boards(Range /*ranks*/, std::vector<Board>& /*boards*/) const override {}

  Batch all_;
};

}  // namespace

SourcePtr by_answer(Shape shape, const Selection& selection, bool can_be_filtered) {
  constexpr std::uint64_t kMostSorted = 1 << 22;
  const auto [low, high] = walls_of(selection, shape);
  if (low > high || *selection.answer > largest_answer(shape))
    return enumerated(shape, {1, 0}, false);
  const bool by_walls = low > 0 || high < shape.cells();
  const bool by_cols =
      selection.sample ? shape.cols() > shape.rows() : !AnswerIndex::takes(shape, by_walls);
  const Shape read = by_cols ? Shape(shape.cols(), shape.rows()) : shape;
  if (selection.with_holes || selection.hole_density || !AnswerIndex::takes(read, by_walls))
    return nullptr;
  const auto source = std::make_shared<ByAnswer>(
      shape, AnswerIndex(read, {*selection.answer, low, high}), by_cols, selection.sample);
  // Layouts that a filter could find keep the order that it gives them. If they are too many to
  // sort, they are common enough for the filter.
  if (!by_cols || selection.sample || !can_be_filtered || source->form() == Form::boards)
    return source;
  return source->traits().ranks <= kMostSorted ? std::make_shared<SortedLayouts>(*source) : nullptr;
}

}  // namespace firenet
