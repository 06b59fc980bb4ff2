#include "space/contents.hpp"

#include <fmt/format.h>

#include "space/selection.hpp"

namespace firenet {

void Space::Contents::add(SourcePtr source, bool is_exhaustive) {
  const std::uint64_t ranks = std::min(source->traits().ranks, kSpaceLimit);
  parts.push_back({std::move(source), ranks, size(), is_exhaustive});
}

std::vector<Shape> Space::Contents::shapes() const {
  std::vector<Shape> shapes;
  for (const Part& part : parts) {
    if (shapes.empty() || shapes.back() != part.shape()) shapes.push_back(part.shape());
  }
  return shapes;
}

bool Space::Contents::skips_ranks() const {
  return std::ranges::any_of(parts, [](auto& part) { return part.source->traits().skips_ranks; });
}

void Space::Contents::visit(Range ranks,
                            const std::function<void(Board, const Part&)>& take) const {
  Batch batch;
  for (std::uint64_t rank = ranks.begin; rank < ranks.end;) {
    const Part& part = order.empty() ? std::ranges::upper_bound(parts, rank, {}, &Part::first)[-1]
                                     : parts[order[rank].part];
    const std::uint64_t begin = order.empty() ? rank - part.first : order[rank].rank;
    const std::uint64_t size =
        order.empty()
            ? std::min({ranks.end - rank, part.ranks - begin, part.source->ranks_in_batch()})
            : 1;
    part.source->fill({begin, begin + size}, batch);
    for (std::size_t i = 0; i < batch.size(); ++i) take(batch.board(i), part);
    rank += size;
  }
}

std::vector<Shape> shapes_up_to(Shape largest) {
  std::vector<Shape> shapes;
  for (int rows = 1; rows <= largest.rows(); ++rows) {
    for (int cols = 1; cols <= largest.cols(); ++cols) shapes.emplace_back(rows, cols);
  }
  return shapes;
}

Space smallest_first(const Space& space) {
  const Scope& scope = space.contents().scope;
  if (!scope.input.empty() || scope.selection.sample || scope.selection.limit ||
      scope.selection.answer)
    return space;
  std::vector<Shape> shapes = space.contents().shapes();
  std::ranges::stable_sort(shapes, {}, &Shape::cells);
  Space::Contents sorted{.scope = scope};
  for (const Shape shape : shapes) {
    const auto [low, high] = walls_of(scope.selection, shape);
    Selection selection = scope.selection;
    for (int walls = low; walls <= high; ++walls) {
      selection.walls = {walls, walls};
      sorted.add(source_of(shape, selection), true);
    }
  }
  return Space(std::move(sorted));
}

void require_at_most(const Space& space, int bits, std::string_view user) {
  if (space.size() <= std::uint64_t{1} << bits) return;
  refuse_size(space.contents().shapes(), space.contents().scope.selection, bits,
              fmt::format("{} takes up to", user));
}

}  // namespace firenet
