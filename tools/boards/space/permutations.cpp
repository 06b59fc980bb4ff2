// Boards with one wall in each row and each column. Taken from the last row to the first, the
// columns of the walls are a permutation, and the order of permutations is that of the indices.
#include <algorithm>
#include <array>
#include <numeric>

#include "boards/space/random.hpp"
#include "boards/space/sources.hpp"

namespace firenet {
namespace {

using Columns = std::vector<int>;

void set_permutation(const Columns& columns, Batch& batch, std::size_t i) {
  const int side = batch.shape().rows();
  if (!batch.workload().are_small()) {
    Board board(batch.shape());
    for (int row = side; const int col : columns) board.set(--row, col, Cell::wall);
    return batch.set(i, board.cells());
  }
  std::array<std::uint64_t, kMaxMaskCells / 64> walls{};
  for (int row = side; const int col : columns) {
    const int cell = --row * side + col;
    walls[cell / 64] |= std::uint64_t{1} << (cell % 64);
  }
  batch.set_walls(i, walls.data());
}

// The digits of the rank, in the factorial number system, say which of the columns left comes next.
Columns permutation_at(int side, std::uint64_t rank) {
  std::vector<std::uint64_t> digits(side);
  for (int left = 1; left <= side; rank /= left++) digits[side - left] = rank % left;
  Columns columns(side);
  std::iota(columns.begin(), columns.end(), 0);
  for (auto at = columns.begin(); const std::uint64_t digit : digits) {
    std::rotate(at, at + digit, at + digit + 1);
    ++at;
  }
  return columns;
}

// Fisher and Yates's shuffle.
Columns random_permutation(int side, RandomStream random) {
  Columns columns(side);
  std::iota(columns.begin(), columns.end(), 0);
  for (int last = side - 1; last > 0; --last)
    std::swap(columns[last], columns[random.below(last + 1)]);
  return columns;
}

}  // namespace

Part permutations(int side, const std::optional<Sample>& sample) {
  std::uint64_t count = 1;
  for (int factor = 2; factor <= side && count < kSpaceLimit; ++factor)
    count = std::min(count * factor, kSpaceLimit);
  const auto make = [=](Range ranks, Batch& batch) {
    Columns columns = permutation_at(side, ranks.begin);
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      if (sample)
        columns =
            random_permutation(side, RandomStream(random_word(sample->seed, ranks.begin + i)));
      set_permutation(columns, batch, i);
      std::ranges::next_permutation(columns);
    }
  };
  return {.shape = Shape(side, side),
          .ranks = sample ? sample->size : count,
          .is_exhaustive = !sample,
          .most_open = side * (side - 1),
          .make = make};
}

}  // namespace firenet
