// The layouts with one answer, at a cost that follows their number.
#include <algorithm>
#include <memory>

#include "boards/census/answer_index.hpp"
#include "boards/census/census.hpp"
#include "boards/space/random.hpp"
#include "boards/space/sources.hpp"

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

// The index is of `read`, which is the shape or its transpose.
Part indexed(Shape shape, Shape read, const std::shared_ptr<const AnswerIndex>& index,
             std::optional<Sample> sample) {
  const auto make = [=](Range ranks, Batch& batch) {
    std::size_t filled = 0;
    const auto take = [&](std::span<const Cell> cells) {
      if (read == shape) return batch.set(filled++, cells);
      batch.set(filled++, Board(read, {cells.begin(), cells.end()}).transposed().cells());
    };
    if (!sample) return index->visit(ranks.begin, ranks.size(), take);
    for (std::uint64_t rank = ranks.begin; rank < ranks.end; ++rank)
      index->visit(random_below(index->size(), RandomStream(random_word(sample->seed, rank))), 1,
                   take);
  };
  return {.shape = shape,
          .ranks = ranks_of(index->size(), sample),
          .is_exhaustive = !sample,
          .make = make};
}

Part sorted_by_index(Part layouts) {
  Batch all;
  if (layouts.ranks > 0) layouts.fill({0, layouts.ranks}, all);
  const auto indices = std::make_shared<std::vector<std::uint64_t>>();
  for (std::size_t i = 0; i < all.size(); ++i) indices->push_back(all.layout_index(i).value());
  std::ranges::sort(*indices);
  layouts.make = [indices](Range ranks, Batch& batch) {
    for (std::size_t i = 0; i < ranks.size(); ++i)
      batch.set(i, CellBits{(*indices)[ranks.begin + i], 0});
  };
  return layouts;
}

}  // namespace

std::optional<Part> by_answer(Shape shape, const Selection& selection, bool can_be_filtered,
                              Progress& progress) {
  assert(selection.answer);
  constexpr std::uint64_t kMostSorted = 1 << 22;
  const auto [low, high] = walls_of(selection, shape);
  if (low > high || *selection.answer > largest_answer(shape))
    return enumerated(shape, {1, 0}, false);
  const bool by_walls = low > 0 || high < shape.cells();
  const bool by_cols =
      selection.sample ? shape.cols() > shape.rows() : !AnswerIndex::takes(shape, by_walls);
  const Shape read = by_cols ? Shape(shape.cols(), shape.rows()) : shape;
  if (selection.with_holes || selection.hole_density || !AnswerIndex::takes(read, by_walls))
    return std::nullopt;
  const AnswerIndex::Wanted wanted{*selection.answer, low, high};
  Part part =
      indexed(shape, read, std::make_shared<AnswerIndex>(read, wanted, progress), selection.sample);
  // Layouts that a filter could find keep the order that it gives them. If they are too many to
  // sort, they are common enough for the filter.
  if (!by_cols || selection.sample || !can_be_filtered || !part.has_layouts()) return part;
  return part.ranks <= kMostSorted ? std::optional(sorted_by_index(part)) : std::nullopt;
}

}  // namespace firenet
