// The boards of a space, by formula where there is one.
#include <fmt/format.h>

#include <firenet/error.hpp>

#include "census/board_count.hpp"
#include "census/census.hpp"
#include "space/contents.hpp"
#include "space/selection.hpp"
#include "system/in_order.hpp"

namespace firenet {
namespace {

constexpr int kMostVisitedBits = 40;
// Of all shapes together. The counts then take a moment, and have at most 50,000 digits.
constexpr std::int64_t kMostCountedCells = 100'000;

mpz_class count_by_formula(Shape shape, const Selection& selection, int threads) {
  const auto [low, high] = walls_of(selection, shape);
  if (!selection.walls && !selection.answer)
    return count_boards(shape.cells(), selection.with_holes);
  mpz_class count;
  if (!selection.answer) {
    for (int walls = low; walls <= high; ++walls) {
      count += count_boards_by_walls(shape.cells(), walls, selection.with_holes);
    }
  } else if (*selection.answer <= largest_answer(shape)) {
    const Census census = take_census({shape}, {selection.walls.has_value(), threads})[0];
    for (int walls = low; walls <= (selection.walls ? high : 0); ++walls) {
      count += census.counts[walls][*selection.answer];
    }
  }
  return count;
}

bool has_formula(const std::vector<Shape>& shapes, const Selection& selection) {
  std::int64_t cells = 0;
  for (const Shape shape : shapes) {
    if (selection.answer && !is_within_census_limits(shape, selection.walls.has_value()))
      return false;
    cells += shape.cells();
  }
  return cells <= kMostCountedCells && !selection.sample && !selection.unique && !selection.limit &&
         !(selection.answer && selection.with_holes);
}

}  // namespace

std::uint64_t count_boards(const Space& space, int threads, Progress& progress) {
  if (!space.contents().skips_ranks()) return space.size();
  require_at_most(space, kMostVisitedBits, "a count by visiting");
  progress.start({"counting", "boards", space.size()});
  std::uint64_t count = 0;
  for (const Part& part : space.contents().parts) {
    const std::uint64_t each = part.source->ranks_in_batch();
    std::uint64_t done = 0;
    const auto count_batch = [&](std::uint64_t i) {
      Batch batch;
      part.source->fill({i * each, std::min(part.ranks, (i + 1) * each)}, batch);
      return batch.size();
    };
    make_in_order((part.ranks + each - 1) / each, threads, count_batch, [&](std::size_t boards) {
      count += boards;
      done = std::min(part.ranks, done + each);
      progress.advance(part.first + done);
      return true;
    });
  }
  return count;
}

mpz_class count_boards(const std::vector<Shape>& shapes, const Selection& selection, int threads,
                       Progress& progress) {
  if (!has_formula(shapes, checked(selection))) {
    return count_boards(Space(shapes, selection), threads, progress);
  }
  mpz_class count;
  for (const Shape shape : shapes) count += count_by_formula(shape, selection, threads);
  return count;
}

}  // namespace firenet
