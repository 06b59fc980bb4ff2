#include "commands/judge/plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/families.hpp"
#include "boards/space/random.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

// A run has no more cells than this, unless it is one board. Few programs take long for that many.
constexpr std::uint64_t kMostCellsInRun = 1 << 18;
constexpr std::uint64_t kReorderedBoards = 2048;
constexpr std::uint64_t kLongestReorderedRun = 256;
constexpr std::uint64_t kMostReorderedRuns = 32;

// Every shape up to a number of cells, as far as an interpreter gets through their runs in seconds.
Space small_boards(const Problem& problem) {
  constexpr std::uint64_t kMostRuns = 400;
  constexpr int kMostCells = 16;
  const Selection selection{.with_holes = problem.has_holes};
  std::vector<Shape> shapes;
  for (int cells = 1; cells <= kMostCells; ++cells) {
    std::vector<Shape> more = shapes;
    for (int rows = 1; rows <= cells; ++rows) {
      if (cells % rows == 0 && (!problem.is_square || rows * rows == cells))
        more.emplace_back(rows, cells / rows);
    }
    if (Space(more, selection).size() / problem.most_boards().value_or(kDefaultBatch) > kMostRuns)
      break;
    shapes = more;
  }
  return Space(shapes, selection);
}

// Where special cases hide and arrays overflow, at the largest size: thin boards, nearly empty and
// nearly solid ones, those with many holes, and the patterns.
std::vector<Space> extreme_boards(const Problem& problem) {
  const int side = problem.largest_side;
  std::vector<Shape> shapes = {{side, side}};
  if (!problem.is_square) shapes = {{1, side}, {side, 1}, {2, side}, {side, 2}, {side, side}};
  std::vector<Space> spaces;
  for (const Interval<double> walls :
       {Interval{0.0, 0.0}, {0.005, 0.02}, {0.3, 0.3}, {0.95, 0.999}}) {
    spaces.push_back(Space(shapes, {.sample = Sample{1}, .density = walls}));
    if (problem.has_holes)
      spaces.push_back(Space(shapes, {.sample = Sample{1}, .density = walls, .hole_density = 0.9}));
  }
  for (const Family& family : families()) {
    if (family.is_pattern()) spaces.push_back(Space(shapes.back(), {.family = family.name}));
  }
  return spaces;
}

int most_cells_in(const Space& space) {
  return std::ranges::max(stretches_of(space), {}, &Stretch::most_cells).most_cells;
}

std::uint64_t reordered_length(const Space& space, std::uint64_t most_boards) {
  return std::min({most_boards, space.size(), kLongestReorderedRun,
                   std::max<std::uint64_t>(2, kMostCellsInRun / most_cells_in(space))});
}

}  // namespace

Space default_space(const Problem& problem) {
  Space small = smallest_first(small_boards(problem));
  const int largest = problem.largest_side;
  if (scope_of(small).shapes.back().narrow_side() == largest) return small;

  std::vector<Part> parts = parts_of(small);
  std::uint64_t others = 0;
  const auto add = [&](const Space& space) {
    std::ranges::copy(parts_of(space), std::back_inserter(parts));
    others += space.size();
  };
  const std::uint64_t budget = problem.framing == Framing::one_board ? 90 : 400;
  for (int side = problem.is_square ? 5 : 3, last = 0; last < largest;
       side = std::min(side * 3 / 2, largest)) {
    std::vector<Shape> shapes = {{side, side}};
    if (!problem.is_square) shapes = {{(side + 1) / 2, side}, {side, (side + 1) / 2}, {side, side}};
    const auto each = std::max<std::uint64_t>(3, budget / side / shapes.size());
    add(Space(shapes, {.sample = Sample{each, static_cast<std::uint64_t>(side)},
                       .density = {{0.05, 0.7}},
                       .hole_density = problem.has_holes ? 0.25 : 0}));
    last = side;
  }
  for (const Space& space : extreme_boards(problem)) add(space);
  return joined(parts, fmt::format("all {} {}boards of up to {} cells, and {} random, extreme and "
                                   "patterned ones up to {}x{}{}",
                                   with_commas(small.size()), problem.is_square ? "square " : "",
                                   most_cells_in(small), others, largest, largest,
                                   problem.has_holes ? ", with holes" : ""));
}

Space space_to_judge(const Space& space, const Context& context) {
  require_at_most(space, 32, "the judge");
  Space judged = without_skipped_ranks(smallest_first(space), context);
  if (judged.size() > 0) return judged;
  throw input_error("there is no board{} to judge on", scope_of(space).qualifiers());
}

std::string describe_boards(const Space& space) {
  const Selection& selection = scope_of(space).selection;
  const bool has_holes = std::ranges::any_of(parts_of(space), &Part::has_holes);
  const bool is_even = selection.sample && !selection.density && !selection.walls &&
                       !selection.answer && !selection.family && !has_holes;
  return space.description() + (is_even ? " with wall density 0.5" : "") +
         (has_holes ? "" : ", without holes");
}

std::vector<Case> cases_of(const Space& space, Range ranks) {
  std::vector<Case> cases;
  visit_boards(space, ranks, [&](Board board, const Part& part) {
    cases.push_back(case_of(std::move(board)));
    cases.back().rank = ranks.begin + cases.size() - 1;
    cases.back().is_worth_shrinking = !part.is_exhaustive;
  });
  return cases;
}

Batches::Batches(const Space& space, std::uint64_t most_boards) {
  for (const auto& [ranks, cells] : stretches_of(space)) {
    const std::uint64_t each = std::clamp<std::uint64_t>(
        kMostCellsInRun / cells, std::min<std::uint64_t>(2, most_boards), most_boards);
    if (!stretches_.empty() && stretches_.back().each == each) {
      stretches_.back().ranks.end = ranks.end;
    } else {
      stretches_.push_back({ranks, each});
    }
  }
  for (const auto& [ranks, each] : stretches_)
    firsts_.push_back(firsts_.back() + (ranks.size() + each - 1) / each);
}

Range Batches::operator[](std::uint64_t i) const {
  const auto at = std::ranges::upper_bound(firsts_, i) - firsts_.begin() - 1;
  const auto& [ranks, each] = stretches_[at];
  const std::uint64_t begin = ranks.begin + (i - firsts_[at]) * each;
  return {begin, std::min(ranks.end, begin + each)};
}

std::uint64_t reordered_runs(const Space& space, std::uint64_t most_boards) {
  const std::uint64_t length = reordered_length(space, most_boards);
  if (length < 2) return 0;
  // Where boards are large, no more than the first pass had.
  const std::uint64_t boards = most_cells_in(space) > kMaxLayoutCells
                                   ? std::min(kReorderedBoards / 8, space.size())
                                   : kReorderedBoards;
  return 2 * std::clamp<std::uint64_t>(boards / length / 2, 1, kMostReorderedRuns / 2);
}

std::vector<Case> reordered_run(const Space& space, std::uint64_t most_boards,
                                std::uint64_t number) {
  // Each shape is as likely as any other, or the largest would crowd the others out.
  const std::vector<Stretch> shapes = stretches_of(space);
  RandomStream random(number);
  std::vector<Case> cases;
  for (std::uint64_t left = reordered_length(space, most_boards); left > 0; --left) {
    const Range ranks = shapes[random.below(shapes.size())].ranks;
    const std::uint64_t rank = ranks.begin + random.below(ranks.size());
    std::ranges::move(cases_of(space, {rank, rank + 1}), std::back_inserter(cases));
  }
  if (number % 2 == 0) {
    std::ranges::stable_sort(cases, [](const Case& left, const Case& right) {
      return is_smaller_board(right.board, left.board);
    });
  }
  return cases;
}

}  // namespace firenet
