#include "boards/space/families.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/random.hpp"
#include "boards/space/sources.hpp"

namespace firenet {
namespace {

// Boards with one wall in each row and each column. Taken from the last row to the first, the
// columns of the walls are a permutation, and the order of permutations is that of the indices.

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

namespace {

// Each draw is made once before the work starts, to learn its shape.
constexpr std::uint64_t kLargestSplitSample = 1 << 28;

// A sample that is uniform among the boards of all the parts: first the shape of each board is
// drawn, and then the boards of each shape.
std::vector<Part> sample_of(std::vector<Part> parts, Sample sample, Progress& progress) {
  if (sample.size > kLargestSplitSample) {
    throw limit_error("a sample of this family has at most {} boards; give a smaller <sample>",
                      with_commas(kLargestSplitSample));
  }
  std::vector<std::uint64_t> ends;
  for (std::uint64_t end = 0; const Part& part : parts) ends.push_back(end += part.ranks);
  std::vector<std::uint64_t> drawn(parts.size());
  RandomStream shapes(sample.seed);
  progress.start({"drawing", "boards", sample.size});
  for (std::uint64_t i = 0; i < sample.size; ++i) {
    ++drawn[std::ranges::upper_bound(ends, shapes.below(ends.back())) - ends.begin()];
    if (i % (1 << 20) == 0) progress.advance(i);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i].make = [all = parts[i], seed = random_word(~sample.seed, ends[i])](Range ranks,
                                                                                Batch& batch) {
      Batch one;
      Board spare(all.shape);
      for (std::size_t k = 0; k < ranks.size(); ++k) {
        const std::uint64_t rank =
            RandomStream(random_word(seed, ranks.begin + k)).below(all.ranks);
        all.fill({rank, rank + 1}, one);
        batch.set(k, one.board(0, spare).cells());
      }
    };
    parts[i].ranks = drawn[i];
    parts[i].is_exhaustive = false;
  }
  return parts;
}

Family of_cells(std::string name, std::string help, std::string noun, bool corners_join,
                int largest) {
  const auto parts = [=](Shape size, const Selection& kept, Progress& progress) {
    const std::vector<Part> all = connected(size.rows(), corners_join, progress);
    return kept.sample ? sample_of(all, *kept.sample, progress) : all;
  };
  return {std::move(name), std::move(help), Family::Size::cells, std::move(noun), parts, largest};
}

Family pattern(std::string name, std::string help, Family::Size size,
               bool (*is_wall)(Shape, int row, int col)) {
  const auto parts = [=](Shape shape, const Selection&, Progress&) {
    const auto make = [=](Range, Batch& batch) {
      std::vector<Cell> cells;
      cells.reserve(shape.cells());
      for (int row = 0; row < shape.rows(); ++row) {
        for (int col = 0; col < shape.cols(); ++col)
          cells.push_back(is_wall(shape, row, col) ? Cell::wall : Cell::open);
      }
      batch.set(0, cells);
    };
    Part part{.shape = shape, .ranks = 1, .is_exhaustive = false, .most_open = 0, .make = make};
    for (int row = 0; row < shape.rows(); ++row) {
      for (int col = 0; col < shape.cols(); ++col)
        part.most_open += is_wall(shape, row, col) ? 0 : 1;
    }
    return std::vector{part};
  };
  return {std::move(name), std::move(help), size, "", parts};
}

// Every other ring is a wall, and each ring is cut where the next one starts.
bool is_wall_of_spiral(Shape shape, int row, int col) {
  const int ring = std::min({row, col, shape.rows() - 1 - row, shape.cols() - 1 - col});
  return (ring % 2 == 1) != (row == col + 1 && col == ring);
}

}  // namespace

const std::vector<Family>& families() {
  static const std::vector<Family> table = {
      of_cells("polyominoes", "SIZE open cells that are joined by edges", "polyomino", false, 20),
      of_cells("polyplets", "SIZE open cells that are joined by edges or corners", "polyplet", true,
               14),
      {"permutations", "Squares with one wall in each row and each column", Family::Size::side,
       "permutation grid",
       [](Shape size, const Selection& kept, Progress&) {
         return std::vector{permutations(size.rows(), kept.sample)};
       }},
      pattern("empty", "One board without walls", Family::Size::shape,
              [](Shape, int, int) { return false; }),
      pattern("chequered", "One board with a wall on every other cell", Family::Size::shape,
              [](Shape, int row, int col) { return (row + col) % 2 == 1; }),
      pattern("staircase", "One square whose lower right half is wall", Family::Size::side,
              [](Shape shape, int row, int col) { return row + col >= shape.rows(); }),
      pattern("spiral", "One square with a corridor that winds inwards", Family::Size::side,
              is_wall_of_spiral),
      pattern("lattice", "One board whose walls are a knight's move apart", Family::Size::shape,
              [](Shape, int row, int col) { return (2 * row + col) % 5 == 0; }),
      pattern("solid", "One board on which only the last cell is open", Family::Size::shape,
              [](Shape shape, int row, int col) {
                return row + 1 < shape.rows() || col + 1 < shape.cols();
              })};
  return table;
}

const Family& find_family(std::string_view name) {
  std::vector<std::string> names;
  for (const Family& family : families()) {
    if (family.name == name) return family;
    names.push_back(family.name);
  }
  throw input_error("there is no family '{}'; choose from {}", name, fmt::join(names, ", "));
}

std::vector<int> checked_cells(const Family& family, const std::vector<Shape>& sizes) {
  std::vector<int> cells;
  for (const Shape size : sizes) {
    if (family.size != Family::Size::shape && size.rows() != size.cols()) {
      throw input_error("the size of <family='{}'> is one number, {}, and not {}", family.name,
                        family.size == Family::Size::side ? "a side" : "of cells", to_string(size));
    }
    if (size.rows() > family.largest)
      throw limit_error("<family='{}'> takes a size up to {}", family.name, family.largest);
    if (family.size == Family::Size::cells) cells.push_back(size.rows());
  }
  return cells;
}

const Family* family_of(const Selection& selection) {
  return selection.family ? &find_family(*selection.family) : nullptr;
}

}  // namespace firenet
