// From a selection to its boards, or to the reason why they are too many.
#include <set>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/census.hpp"
#include "boards/space/board_list.hpp"
#include "boards/space/families.hpp"
#include "boards/space/filters.hpp"
#include "boards/space/sources.hpp"
#include "boards/space/symmetry.hpp"

namespace firenet {
namespace {

// A search looks at every candidate, and may find nothing.
constexpr int kMostCandidateBits = 40;
constexpr int kMostSearchedCellBits = 46;

double cells_in(const Part& part) { return static_cast<double>(part.ranks) * part.shape.cells(); }

// With a limit, the search may well end early.
bool can_be_searched(const Part& part, const Selection& selection) {
  return part.ranks <= std::uint64_t{1} << kMostCandidateBits &&
         (selection.limit || cells_in(part) <= std::ldexp(1, kMostSearchedCellBits));
}

[[noreturn]] void refuse_answer(const Part& all, const Selection& selection) {
  // Boards are fewest with few walls, or with holes where nearly all cells are walls.
  const auto with = [&](int more) {
    const int cells = all.shape.cells();
    return all.has_holes ? Interval<int>{cells - more, cells} : Interval<int>{0, more};
  };
  int more = 0;
  while (more < all.shape.cells() &&
         cells_in(enumerated(all.shape, with(more + 1), all.has_holes)) < 1e8)
    ++more;
  // Each wall adds one blockhouse at most, and so does each cell that is none.
  const int least = all.has_holes ? 0 : all.shape.narrow_side();
  const int most = more + (all.has_holes ? 0 : all.shape.narrow_side());
  Message advice = selection.sample ? message("leave out <sample> and its options") : "";
  if (!can_be_searched(all, selection)) {
    advice += selection.sample ? ", and " : "";
    advice +=
        selection.answer >= least && selection.answer <= most
            ? message("keep fewer boards, as <walls={}..{}> does", with(more).low, with(more).high)
            : "take a smaller shape";
  }
  throw limit_error(
      "<answer> would have to solve each board of {}, and can try at most 2^{} boards with 2^{} "
      "cells in all, so {}. It needs no such search for boards without holes that have a narrow "
      "side up to 9, or 8 with "
      "<walls>, and a long side up to 1000",
      to_string(all.shape), kMostCandidateBits, kMostSearchedCellBits, advice);
}

// An aside for an error, if a census takes these boards.
std::string census_instead(Shape shape, const Selection& selection) {
  const auto takes = [&](CensusRule rule) {
    const Obstacles obstacles =
        selection.with_holes ? Obstacles::walls_and_holes : Obstacles::walls;
    return is_within_census_limits(shape, {false, obstacles, rule});
  };
  if (selection != Selection{.with_holes = selection.with_holes} || !takes(CensusRule::answer))
    return "";
  return fmt::format(" (a census can count them by answer{})",
                     takes(CensusRule::guards) ? " or by guards" : "");
}

// Throws a LimitError such as "7x7 has 2^49 layouts, and LIMIT; draw some with ...".
[[noreturn]] void refuse_size(const std::vector<Shape>& shapes, const Selection& selection,
                              std::string_view limit) {
  const Shape last = shapes.back();
  std::string size = "these boards are too many";
  if (shapes.size() == 1 && !selection.sample && !selection.walls && !selection.answer &&
      !selection.family) {
    size = selection.with_holes ? fmt::format("{} has 3^{} boards", to_string(last), last.cells())
                                : fmt::format("{} has 2^{} layouts", to_string(last), last.cells());
  }
  Message advice = message("take the first ones with <limit=N>");
  const bool takes_no_sample = selection.unique || (selection.answer && selection.with_holes) ||
                               (selection.family && (selection.answer || selection.walls));
  if (!takes_no_sample) advice = message("draw some with <sample=N>, or {}", advice);
  if (selection.sample) advice = message("give a smaller <sample>");
  if (selection.limit) advice = message("give a smaller <limit>");
  throw limit_error("{}, and {}; {}", size, limit, advice);
}

// Hands the first `wanted` boards of a part to `found`, counts them off, and returns the ranks that
// hold them. A step that would pass the last of them is halved. Stored jobs have the number that
// this returns, so its steps can never change.
std::uint64_t search(const Part& part, std::uint64_t& wanted, const Context& context,
                     const std::function<void(const Batch&)>& found) {
  context.progress.start({"searching " + to_string(part.shape), "boards", part.ranks});
  std::uint64_t end = 0;
  for (std::uint64_t step = part.ranks_in_batch(); wanted > 0 && end < part.ranks;
       step = std::min(step, part.ranks - end) / 2) {
    const auto make = [&, begin = end](std::uint64_t i) {
      return stoppable_fill(part, {begin + i * step, std::min(part.ranks, begin + (i + 1) * step)},
                            context.progress);
    };
    make_in_order((part.ranks - end + step - 1) / step, context.threads, make,
                  [&](const Batch& batch) {
                    if (batch.size() > wanted) return false;
                    if (found && batch.size() > 0) found(batch);
                    wanted -= batch.size();
                    context.progress.advance(end = std::min(part.ranks, end + step));
                    return wanted > 0;
                  });
  }
  return end;
}

void add_sieve(Part& part, Sieve sieve) {
  part.make = [all = part, sieve = std::move(sieve)](Range ranks, Batch& batch) {
    all.fill(ranks, batch);
    sieve(batch);
  };
  part.is_run = false;
  part.skips_ranks = true;
}

// Takes the answer out of the selection, if the part has only boards with it.
Part part_of_rectangle(Shape shape, Selection& selection, Progress& progress) {
  Part part = selection.sample && !selection.answer
                  ? sampled(shape, selection)
                  : enumerated(shape, walls_of(selection, shape),
                               selection.with_holes || selection.hole_density);
  if (!selection.answer) return part;
  const bool can_be_filtered = !selection.sample && can_be_searched(part, selection);
  if (std::optional<Part> direct = by_answer(shape, selection, can_be_filtered, progress)) {
    selection.answer.reset();
    direct->most_open = part.most_open;
    return *direct;
  }
  if (!can_be_filtered) refuse_answer(part, selection);
  return part;
}

std::vector<Part> parts_of_family(const Family& family, Shape size, const Selection& selection,
                                  Progress& progress) {
  std::vector<Part> parts = family.parts(size, selection, progress);
  // A turn of a board of another shape comes first.
  if (selection.unique)
    std::erase_if(parts, [](const Part& part) { return part.shape.rows() > part.shape.cols(); });
  for (Part& part : parts) {
    if (selection.walls) add_sieve(part, Condition("walls", *selection.walls).sieve(part));
  }
  return parts;
}

// The boards of one size that a checked selection keeps, before any limit.
std::vector<Part> parts_of_size(TakenSize taken, Selection selection, Progress& progress) {
  const Shape size = taken.shape;
  const Family* family = family_of(selection);
  std::vector<Part> parts = family != nullptr
                                ? parts_of_family(*family, size, selection, progress)
                                : std::vector{part_of_rectangle(size, selection, progress)};
  std::erase_if(parts, [](const Part& part) { return part.ranks == 0; });
  for (Part& part : parts) {
    if (selection.unique) {
      part.turns = {
          [=](const Board& board) { return other_images(board, taken.has_quarter_turns); },
          taken.has_quarter_turns, selection.own_measures.are_assumed_symmetric};
    }
    part.is_drawn = selection.sample.has_value();
    part.most_open = std::min(part.most_open, most_open_of(selection));
    for (const Filter& filter : filters()) {
      if (filter.sieve != nullptr && filter.is_given(selection))
        add_sieve(part, filter.sieve(selection, part));
    }
  }
  return parts;
}

// Each shape by itself, as firenet 1.3 took them under `unique` too.
std::vector<TakenSize> each_by_itself(const std::vector<Shape>& shapes) {
  std::vector<TakenSize> sizes;
  for (const Shape shape : shapes) sizes.push_back({shape, shape.rows() == shape.cols()});
  return sizes;
}

}  // namespace

std::vector<TakenSize> taken_sizes(const std::vector<Shape>& shapes, const Selection& selection) {
  if (!selection.unique) return each_by_itself(shapes);
  std::set<std::pair<int, int>> asked;
  for (const Shape shape : shapes) asked.emplace(shape.rows(), shape.cols());
  std::vector<TakenSize> sizes;
  for (const Shape shape : shapes) {
    const bool has_turn = asked.contains({shape.cols(), shape.rows()});
    if (!has_turn || shape.rows() <= shape.cols()) sizes.push_back({shape, has_turn});
  }
  return sizes;
}

void require_no_turned_pattern(const std::vector<Shape>& shapes, const Selection& selection) {
  const Family* family = family_of(selection);
  if (!selection.unique || family == nullptr || !family->is_pattern() ||
      !has_shape_and_its_turn(shapes))
    return;
  throw input_error(
      "<unique> does not compare the pattern of one shape, such as 2x3, with that of its turn; "
      "give "
      "only one of the two, or <squares>, or leave out <unique>");
}

bool may_search(const Selection& selection) {
  const auto sieves = [&](const Filter& filter) {
    return filter.sieve != nullptr && filter.is_given(selection);
  };
  return selection.limit &&
         (std::ranges::any_of(filters(), sieves) || (selection.family && selection.walls));
}

Space select(const std::vector<Shape>& shapes, const Selection& selection, const Context& context,
             const BoardSink& sink) {
  require_no_turned_pattern(shapes, selection);
  Space::Contents contents{.scope = {checked(selection)}};
  if (const Family* family = family_of(selection))
    contents.scope.cells = checked_cells(*family, shapes);
  std::uint64_t wanted = selection.limit.value_or(UINT64_MAX);
  const std::vector<TakenSize> sizes = taken_sizes(shapes, contents.scope.selection);
  for (std::size_t i = 0; i < sizes.size() && wanted > 0; ++i) {
    const auto make = [&] {
      return parts_of_size(sizes[i], contents.scope.selection, context.progress);
    };
    // An index of answers is counted in parallel.
    for (Part& part : selection.answer ? with_threads(context.threads, make) : make()) {
      if (selection.limit && part.skips_ranks) {
        part.ranks = search(part, wanted, context, sink.take_batch);
      } else {
        wanted -= part.ranks = std::min({part.ranks, wanted, kSpaceLimit});
        if (sink.take_part) sink.take_part(part);
      }
      if (part.ranks > 0) contents.add(std::move(part));
    }
    if (contents.firsts.back() >= kSpaceLimit)
      refuse_size(shapes, selection,
                  "a space has fewer than 2^53" + census_instead(shapes.back(), selection));
  }
  return Space(std::move(contents));
}

// A search keeps every part that it has looked at, and cuts only the last one short.
std::optional<Space> select_as_before(const std::vector<Shape>& shapes, const Selection& selection,
                                      const Scope& before, bool has_all, Progress& progress) {
  Space::Contents contents{.scope = {checked(selection)}};
  if (const Family* family = family_of(selection))
    contents.scope.cells = checked_cells(*family, shapes);
  if (contents.scope.selection != before.selection || !before.input.empty()) return std::nullopt;
  for (const TakenSize size : has_shape_and_its_turn(before.shapes)
                                  ? each_by_itself(shapes)
                                  : taken_sizes(shapes, contents.scope.selection)) {
    for (Part& part : parts_of_size(size, contents.scope.selection, progress)) {
      const std::size_t i = contents.parts.size();
      if (i == before.shapes.size() || part.shape != before.shapes[i] ||
          part.ranks < before.ranks[i])
        return std::nullopt;
      const bool is_cut_short = std::exchange(part.ranks, before.ranks[i]) > before.ranks[i];
      contents.add(std::move(part));
      if (i + 1 == before.shapes.size() && (is_cut_short || has_all))
        return Space(std::move(contents));
      if (is_cut_short) return std::nullopt;
    }
  }
  return contents.scope == before ? std::optional(Space(std::move(contents))) : std::nullopt;
}

Space smallest_first(const Space& space) {
  Scope scope = scope_of(space);
  Selection& selection = scope.selection;
  if (!scope.input.empty() || selection.sample || selection.limit || selection.answer ||
      selection.family)
    return space;
  std::vector<TakenSize> sizes;
  for (const Part& part : parts_of(space))
    sizes.push_back({part.shape, part.turns.has_quarter_turns});
  std::ranges::stable_sort(sizes, {}, [](TakenSize size) { return size.shape.cells(); });
  Space::Contents sorted{.scope = {selection}};
  for (const TakenSize size : sizes) {
    const auto [low, high] = walls_of(sorted.scope.selection, size.shape);
    for (int walls = low; walls <= high; ++walls) {
      selection.walls = {walls, walls};
      for (const Part& part : parts_of_size(size, selection, no_progress)) sorted.add(part);
    }
  }
  return Space(std::move(sorted));
}

Space without_skipped_ranks(const Space& space, const Context& context) {
  if (!skips_ranks(space)) return space;
  BoardList list;
  for (std::uint64_t wanted = UINT64_MAX; const Part& part : parts_of(space)) {
    search(part, wanted, context, [&](const Batch& batch) {
      for (std::size_t i = 0; i < batch.size(); ++i) list.add(batch.board(i));
    });
  }
  Space::Contents contents = std::move(list).to_space().contents();
  contents.scope.selection = scope_of(space).selection;
  contents.scope.input = "";
  contents.scope.cells = scope_of(space).cells;
  for (Part& part : contents.parts) part.is_exhaustive = parts_of(space)[0].is_exhaustive;
  return Space(std::move(contents));
}

void require_at_most(const Space& space, int bits, std::string_view user) {
  const Scope& scope = scope_of(space);
  if (space.size() > std::uint64_t{1} << bits)
    refuse_size(scope.shapes, scope.selection, fmt::format("{} takes up to 2^{}", user, bits));
  double cells = 0;
  for (const Part& part : parts_of(space)) cells += part.skips_ranks ? cells_in(part) : 0;
  if (cells > std::ldexp(1, kMostSearchedCellBits))
    refuse_size(scope.shapes, scope.selection,
                fmt::format("a search takes up to 2^{} cells", kMostSearchedCellBits));
}

}  // namespace firenet
