// The number of boards in a space, without visiting them.
#include "boards/census/board_count.hpp"
#include "boards/census/census.hpp"
#include "boards/space/filters.hpp"
#include "boards/space/operations.hpp"
#include "boards/space/sources.hpp"
#include "boards/space/symmetry.hpp"

namespace firenet {
namespace {

// Of all shapes together. The counts then take a moment, and have at most 50,000 digits.
constexpr std::int64_t kMostCountedCells = 100'000;

// Each formula knows a few filters, and holds only if no other is given.
bool has_formula(Shape shape, const Selection& kept) {
  if (kept.unique) return kept == Selection{.with_holes = kept.with_holes, .unique = true};
  if (!kept.answer) return kept == Selection{.with_holes = kept.with_holes, .walls = kept.walls};
  return kept == Selection{.walls = kept.walls, .answer = kept.answer} &&
         is_within_census_limits(shape, kept.walls.has_value());
}

mpz_class count_of(Shape shape, const Selection& selection, int threads, Progress& progress) {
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
    const Census census = take_census({shape}, {selection.walls.has_value(), threads}, progress)[0];
    for (int walls = low; walls <= (selection.walls ? high : 0); ++walls) {
      count += census.counts[walls][*selection.answer];
    }
  }
  return count;
}

}  // namespace

std::optional<mpz_class> count_by_formula(const std::vector<Shape>& shapes,
                                          const Selection& selection, int threads,
                                          Progress& progress) {
  const Selection kept = checked(selection);
  for (std::int64_t cells = 0; const Shape shape : shapes) {
    if (!has_formula(shape, kept) || (cells += shape.cells()) > kMostCountedCells)
      return std::nullopt;
  }
  mpz_class count;
  for (const TakenSize size : taken_sizes(shapes, kept))
    count += count_of(size.shape, kept, threads, progress);
  return count;
}

}  // namespace firenet
