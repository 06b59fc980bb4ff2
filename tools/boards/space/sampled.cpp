// Board i of a sample comes from the key random_word(seed, i), and is the same on every platform.
#include <bit>
#include <cmath>
#include <deque>
#include <memory>
#include <numeric>

#include "boards/space/random.hpp"
#include "boards/space/sources.hpp"

namespace firenet {
namespace {

constexpr int kPlaces = 32;
// These set the streams of a board's holes and of its other choices apart from that of its walls.
constexpr std::uint64_t kHoleStream = 1;
constexpr std::uint64_t kChoiceStream = 2;

std::uint64_t scaled(double density) { return std::llround(std::ldexp(density, kPlaces)); }

// 64 cells at once. From the last binary place of the density to the first, a 1 sets half of the
// clear bits, and a 0 clears half of the set ones.
std::uint64_t random_bits(std::uint64_t scaled_density, std::uint64_t key, std::uint64_t word) {
  if (scaled_density >> kPlaces != 0) return ~std::uint64_t{0};
  std::uint64_t bits = 0;
  for (int place = std::countr_zero(scaled_density); place < kPlaces; ++place) {
    const std::uint64_t counter = word * kPlaces + (kPlaces - 1 - place);
    const std::uint64_t coins = counter == 0 ? key : random_word(key, counter);
    bits = ((scaled_density >> place) & 1) != 0 ? bits | coins : bits & coins;
  }
  return bits;
}

void scatter(Cell kind, std::uint64_t scaled_density, std::uint64_t key, std::span<Cell> cells) {
  for (std::size_t first = 0; first < cells.size(); first += 64) {
    std::uint64_t bits = random_bits(scaled_density, key, first / 64);
    if (cells.size() - first < 64) bits &= (std::uint64_t{1} << (cells.size() - first)) - 1;
    for (; bits != 0; bits &= bits - 1) cells[first + std::countr_zero(bits)] = kind;
  }
}

// Floyd's method: every set of that many cells is equally likely.
void scatter_walls(int walls, RandomStream& choices, std::span<Cell> cells) {
  for (std::size_t last = cells.size() - walls; last < cells.size(); ++last) {
    const std::uint64_t cell = choices.below(last + 1);
    cells[cells[cell] == Cell::wall ? last : cell] = Cell::wall;
  }
}

// Draws a number of walls in proportion to the boards that have it. The weights fall away from the
// likeliest number, and stop where a double cannot tell them from 0.
class WallCounts {
 public:
  WallCounts(int cells, Interval<int> walls, bool with_holes) {
    constexpr double kNegligible = 0x1p-64;
    const int others = with_holes ? 2 : 1;
    const auto rise = [&](int k) { return (cells - k) / ((k + 1.0) * others); };
    int last = first_ = std::clamp(cells / (others + 1), walls.low, walls.high);
    while (first_ > walls.low && sums_.front() > kNegligible) {
      sums_.push_front(sums_.front() / rise(--first_));
    }
    while (last < walls.high && sums_.back() > kNegligible) {
      sums_.push_back(sums_.back() * rise(last++));
    }
    std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
  }

  int draw(RandomStream& choices) const {
    const auto at = std::ranges::lower_bound(sums_, choices.fraction() * sums_.back());
    return first_ + static_cast<int>(at - sums_.begin());
  }

 private:
  int first_;
  std::deque<double> sums_ = {1};
};

class Sampler {
 public:
  Sampler(Shape shape, const Selection& selection, Interval<int> walls)
      : shape_(shape),
        seed_(selection.sample->seed),
        scaled_holes_(scaled(selection.hole_density.value_or(selection.with_holes ? 0.5 : 0))) {
    const double uniform = selection.with_holes ? 1.0 / 3 : 0.5;
    density_ = selection.density.value_or(Interval<double>{uniform, uniform});
    scaled_low_ = scaled(density_.low);
    if (selection.walls && walls.low <= walls.high) {
      wall_counts_ = std::make_shared<WallCounts>(shape.cells(), walls, selection.with_holes);
    }
  }

  void operator()(Range ranks, Batch& batch) const {
    const bool is_one_word = batch.workload().are_layouts() && !wall_counts_;
    const std::uint64_t all = is_one_word ? last_index(shape_) : 0;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      const std::uint64_t key = random_word(seed_, ranks.begin + i);
      if (is_one_word) {
        batch.set(i, CellBits{random_bits(scaled_density(key), key, 0) & all, 0});
      } else {
        batch.set(i, cells_of(key));
      }
    }
  }

 private:
  std::uint64_t scaled_density(std::uint64_t key) const {
    if (density_.low == density_.high) return scaled_low_;
    const double place = RandomStream(key ^ kChoiceStream).fraction();
    return scaled(density_.low + (density_.high - density_.low) * place);
  }

  std::vector<Cell> cells_of(std::uint64_t key) const {
    std::vector<Cell> cells(shape_.cells(), Cell::open);
    scatter(Cell::hole, scaled_holes_, mix_bits(key ^ kHoleStream), cells);
    if (wall_counts_) {
      RandomStream choices(key ^ kChoiceStream);
      scatter_walls(wall_counts_->draw(choices), choices, cells);
    } else {
      scatter(Cell::wall, scaled_density(key), key, cells);
    }
    return cells;
  }

  Shape shape_;
  std::uint64_t seed_;
  std::uint64_t scaled_holes_;
  Interval<double> density_;
  std::uint64_t scaled_low_;
  std::shared_ptr<const WallCounts> wall_counts_;
};

}  // namespace

Part sampled(Shape shape, const Selection& selection) {
  assert(selection.sample && !selection.answer);
  const Interval<int> walls = walls_of(selection, shape);
  return {.shape = shape,
          .ranks = walls.low <= walls.high ? selection.sample->size : 0,
          .has_holes = selection.with_holes || selection.hole_density,
          .is_exhaustive = false,
          .most_open = shape.cells() - walls.low,
          .make = Sampler(shape, selection, walls)};
}

}  // namespace firenet
