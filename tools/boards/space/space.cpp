#include <fmt/format.h>

#include <firenet/space.hpp>

#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/census.hpp"
#include "boards/space/board_list.hpp"
#include "boards/space/filters.hpp"
#include "boards/space/operations.hpp"
#include "boards/space/sources.hpp"
#include "boards/space/symmetry.hpp"

namespace firenet {
namespace {

Space list_of(const std::vector<Board>& boards) {
  BoardList list;
  for (const Board& board : boards) list.add(board);
  return std::move(list).to_space();
}

}  // namespace

Space::Space(Shape shape, const Selection& selection) : Space(std::vector{shape}, selection) {}
Space::Space(const std::vector<Shape>& shapes, const Selection& selection)
    : Space(select(shapes, selection, {})) {}
Space::Space(const std::vector<Board>& boards) : Space(list_of(boards)) {}
Space::Space(Contents contents)
    : contents_(std::make_shared<const Contents>(std::move(contents))) {}

std::uint64_t Space::size() const { return contents_->firsts.back(); }

std::optional<Board> Space::at(std::uint64_t rank) const {
  if (rank >= size()) throw input_error("rank {} is outside a space of size {}", rank, size());
  std::optional<Board> found;
  visit_boards(*this, {rank, rank + 1},
               [&](Board board, const Part&) { found = std::move(board); });
  return found;
}

std::string Space::description() const {
  if (!contents_->summary.empty()) return contents_->summary;
  const Scope& scope = contents_->scope;
  return scope.describe(
      skips_ranks(*this)
          ? fmt::format("the {}{}", scope.selection.limit ? "first " : "", plural(scope.noun()))
          : scope.extent(size()));
}

Space joined(const std::vector<Part>& parts, std::string summary) {
  Space::Contents contents{.summary = std::move(summary)};
  for (const Part& part : parts) contents.add(part);
  return Space(std::move(contents));
}

const Scope& scope_of(const Space& space) { return space.contents().scope; }
const std::vector<Part>& parts_of(const Space& space) { return space.contents().parts; }
bool skips_ranks(const Space& space) {
  return std::ranges::any_of(parts_of(space), &Part::skips_ranks);
}

std::vector<Stretch> stretches_of(const Space& space) {
  const Space::Contents& all = space.contents();
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < all.parts.size(); ++i) {
    if (i == 0 || (all.order.empty() && all.parts[i].shape != all.parts[i - 1].shape))
      stretches.push_back({{all.firsts[i], 0}, 0});
    stretches.back().ranks.end = all.firsts[i + 1];
    stretches.back().most_cells = std::max(stretches.back().most_cells, all.parts[i].shape.cells());
  }
  return stretches;
}

Batch stoppable_fill(const Part& part, Range ranks, const Progress& progress) {
  constexpr double kQuickSeconds = 0.01;
  std::uint64_t step = part.skips_ranks ? 1 : ranks.size();
  Batch all;
  Batch more;
  for (std::uint64_t begin = ranks.begin, end = 0; begin < ranks.end; begin = end) {
    progress.check();
    const Stopwatch watch;
    end = std::min(ranks.end, begin + step);
    part.fill({begin, end}, begin == ranks.begin ? all : more);
    all.append(more);
    if (watch.seconds() < kQuickSeconds) step *= 16;
  }
  return all;
}

namespace {

// In a list, it looks no further than the end of the ranks.
PartRanks first_batch_of(const Space& space, Range ranks) {
  const std::uint64_t rank = ranks.begin;
  const Space::Contents& all = space.contents();
  if (all.order.empty()) {
    const std::size_t number = std::ranges::upper_bound(all.firsts, rank) - all.firsts.begin() - 1;
    const Part& part = all.parts[number];
    const std::uint64_t begin = rank - all.firsts[number];
    return {&part,
            {begin, begin + std::min({ranks.size(), part.ranks - begin, part.ranks_in_batch()})}};
  }
  const auto [number, begin] = all.order[rank];
  const std::uint64_t most = std::min(ranks.size(), all.parts[number].ranks_in_batch());
  std::uint64_t size = 1;
  while (size < most && all.order[rank + size].part == number) ++size;
  return {&all.parts[number], {begin, begin + size}};
}

}  // namespace

PartRanks batch_ranks_from(const Space& space, std::uint64_t rank) {
  return first_batch_of(space, {rank, space.size()});
}

void visit_boards(const Space& space, Range ranks,
                  const std::function<void(Board, const Part&)>& take) {
  Batch batch;
  for (std::uint64_t rank = ranks.begin; rank < ranks.end;) {
    const auto [part, next] = first_batch_of(space, {rank, ranks.end});
    part->fill(next, batch);
    for (std::size_t i = 0; i < batch.size(); ++i) take(batch.board(i), *part);
    rank += next.size();
  }
}

void visit_in_order(const Space& space, const Context& context,
                    const std::function<void(const Batch&)>& take) {
  constexpr std::size_t kBatchesAtOnce = 256;
  for (std::uint64_t planned = 0, done = 0; done < space.size();) {
    std::vector<PartRanks> plan;
    for (; planned < space.size() && plan.size() < kBatchesAtOnce;
         planned += plan.back().ranks.size())
      plan.push_back(batch_ranks_from(space, planned));
    std::size_t next = 0;
    make_in_order(
        plan.size(), context.threads,
        [&](std::uint64_t i) {
          return stoppable_fill(*plan[i].part, plan[i].ranks, context.progress);
        },
        [&](const Batch& batch) {
          take(batch);
          context.progress.advance(done += plan[next++].ranks.size());
          return true;
        });
  }
}

namespace {

// The number of boards in a space, without visiting them.

// Of all shapes together. The counts then take a moment, and have at most 50,000 digits.
constexpr std::int64_t kMostCountedCells = 100'000;

// Each formula knows a few filters, and holds only if no other is given.
bool has_formula(Shape shape, const Selection& kept) {
  if (kept.unique) return kept == Selection{.with_holes = kept.with_holes, .unique = true};
  if (!kept.answer) return kept == Selection{.with_holes = kept.with_holes, .walls = kept.walls};
  return kept == Selection{.walls = kept.walls, .answer = kept.answer} &&
         is_within_census_limits(shape, {kept.walls.has_value()});
}

mpz_class count_of(Shape shape, const Selection& selection, const Context& context) {
  const auto [low, high] = walls_of(selection, shape);
  if (selection.unique) return count_symmetry_classes(shape, selection.with_holes);
  if (!selection.walls && !selection.answer)
    return count_boards(shape.cells(), selection.with_holes);
  mpz_class count;
  if (!selection.answer) {
    for (int walls = low; walls <= high; ++walls) {
      count += count_boards_by_walls(shape.cells(), walls, selection.with_holes);
    }
  } else if (*selection.answer <= largest_answer(shape)) {
    const Census census = take_census({shape}, {selection.walls.has_value()}, context)[0];
    for (int walls = low; walls <= (selection.walls ? high : 0); ++walls) {
      count += census.counts[walls][*selection.answer];
    }
  }
  return count;
}

}  // namespace

std::optional<mpz_class> count_by_formula(const std::vector<Shape>& shapes,
                                          const Selection& selection, const Context& context) {
  const Selection kept = checked(selection);
  for (std::int64_t cells = 0; const Shape shape : shapes) {
    if (!has_formula(shape, kept) || (cells += shape.cells()) > kMostCountedCells)
      return std::nullopt;
  }
  mpz_class count;
  for (const TakenSize size : taken_sizes(shapes, kept))
    count += count_of(size.shape, kept, context);
  return count;
}

}  // namespace firenet
