#include "judge/boards.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "generate/combinations.hpp"
#include "generate/random_board.hpp"

namespace firenet {
namespace {

constexpr int kMostBoardBits = 32;

Board smallest_first(const std::vector<Shape>& shapes, std::uint64_t rank) {
  auto shape = shapes.begin();
  for (; rank > last_index(*shape); ++shape) rank -= last_index(*shape) + 1;
  int walls = 0;
  for (; rank >= kBinomials[shape->cells()][walls]; ++walls)
    rank -= kBinomials[shape->cells()][walls];
  return Board(Layout(*shape, index_with_walls(walls, rank)));
}

}  // namespace

Boards boards_of(const std::vector<Shape>& shapes, const std::optional<Sample>& sample) {
  const int cells = shapes.back().cells();
  if (sample) {
    if (sample->size > (std::uint64_t{1} << kMostBoardBits) / shapes.size()) {
      throw LimitError(fmt::format("the judge takes up to 2^{} boards", kMostBoardBits));
    }
    const auto draw = [shapes, draws = *sample](std::uint64_t i) {
      return random_board(shapes[i / draws.size], kEvenDensity, draws.seed, i % draws.size);
    };
    return {sample->size * shapes.size(), draw, cells};
  }
  if (cells > kMostBoardBits) {
    throw LimitError(fmt::format(
        "{} has 2^{} layouts, and the judge takes up to 2^{}; draw some with --sample N",
        to_string(shapes.back()), cells, kMostBoardBits));
  }
  std::uint64_t size = 0;
  for (const Shape shape : shapes) size += last_index(shape) + 1;
  return {size, [shapes](std::uint64_t rank) { return smallest_first(shapes, rank); }, cells};
}

Boards boards_of(std::vector<Board> list) {
  int most_cells = 0;
  for (const Board& board : list) most_cells = std::max(most_cells, board.shape().cells());
  const auto shared = std::make_shared<const std::vector<Board>>(std::move(list));
  return {shared->size(), [shared](std::uint64_t i) { return (*shared)[i]; }, most_cells};
}

bool is_smaller(const Board& left, const Board& right) {
  const auto size_of = [](const Board& board) {
    return std::pair(board.cells().size(), std::ranges::count(board.cells(), Cell::wall));
  };
  if (size_of(left) != size_of(right)) return size_of(left) < size_of(right);
  return std::lexicographical_compare(left.cells().rbegin(), left.cells().rend(),
                                      right.cells().rbegin(), right.cells().rend());
}

}  // namespace firenet
