#include <fmt/format.h>

#include <firenet/space.hpp>

#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/board_list.hpp"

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
    : Space(select(shapes, selection, 0, no_progress)) {}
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

void visit_in_order(const Space& space, int threads, Progress& progress,
                    const std::function<void(const Batch&)>& take) {
  constexpr std::size_t kBatchesAtOnce = 256;
  for (std::uint64_t planned = 0, done = 0; done < space.size();) {
    std::vector<PartRanks> plan;
    for (; planned < space.size() && plan.size() < kBatchesAtOnce;
         planned += plan.back().ranks.size())
      plan.push_back(batch_ranks_from(space, planned));
    std::size_t next = 0;
    make_in_order(
        plan.size(), threads,
        [&](std::uint64_t i) { return stoppable_fill(*plan[i].part, plan[i].ranks, progress); },
        [&](const Batch& batch) {
          take(batch);
          progress.advance(done += plan[next++].ranks.size());
          return true;
        });
  }
}

}  // namespace firenet
