#include <firenet/space.hpp>

#include <cmath>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "space/board_list.hpp"
#include "space/selection.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

// The ranks that hold the first `wanted` boards of a source. Counts them off.
std::uint64_t take_boards(const Source& source, std::uint64_t& wanted) {
  const std::uint64_t ranks = source.traits().ranks;
  if (!source.traits().skips_ranks) {
    const std::uint64_t taken = std::min(wanted, ranks);
    wanted -= taken;
    return taken;
  }
  Batch batch;
  std::uint64_t end = 0;
  for (std::uint64_t step = source.ranks_in_batch(); wanted > 0 && end < ranks;) {
    step = std::min(step, ranks - end);
    source.fill({end, end + step}, batch);
    if (batch.size() > wanted) {
      step /= 2;
    } else {
      wanted -= batch.size();
      end += step;
    }
  }
  return end;
}

Space::Contents select(const std::vector<Shape>& shapes, const Selection& asked) {
  Space::Contents contents{.scope = {checked(asked)}};
  const Selection& selection = contents.scope.selection;
  std::uint64_t wanted = selection.limit.value_or(0);
  for (const Shape shape : shapes) {
    if (selection.limit && wanted == 0) break;
    contents.add(source_of(shape, selection), !selection.sample);
    Part& part = contents.parts.back();
    if (selection.limit) part.ranks = take_boards(*part.source, wanted);
    if (contents.size() >= kSpaceLimit)
      refuse_size(shapes, selection, 53, "a space has fewer than");
    if (part.ranks == 0) contents.parts.pop_back();
  }
  return contents;
}

Space list_of(const std::vector<Board>& boards) {
  BoardList list;
  for (const Board& board : boards) list.add(board);
  return std::move(list).to_space();
}

}  // namespace

Space::Space(Shape shape, const Selection& selection) : Space(std::vector{shape}, selection) {}
Space::Space(const std::vector<Shape>& shapes, const Selection& selection)
    : Space(select(shapes, selection)) {}
Space::Space(const std::vector<Board>& boards) : Space(list_of(boards)) {}
Space::Space(Contents contents)
    : contents_(std::make_shared<const Contents>(std::move(contents))) {}

std::uint64_t Space::size() const { return contents_->size(); }

std::optional<Board> Space::at(std::uint64_t rank) const {
  if (rank >= size()) {
    throw InputError(fmt::format("rank {} is outside a space of size {}", rank, size()));
  }
  std::optional<Board> found;
  contents_->visit({rank, rank + 1}, [&](Board board, const Part&) { found = std::move(board); });
  return found;
}

std::string Space::description() const {
  const Contents& all = *contents_;
  if (!all.summary.empty()) return all.summary;
  const std::string boards =
      all.skips_ranks()
          ? fmt::format("the {}{}s", all.scope.selection.limit ? "first " : "", all.noun())
          : extent(all.scope, size(), all.noun());
  return fmt::format("{} of {}{}", boards, describe_shapes(all.shapes()), qualifiers(all.scope));
}

}  // namespace firenet
