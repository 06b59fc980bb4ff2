// The most complete placements of a permutation grid, by branch and bound. docs/search.md has the
// method and its source.
//
// Some rows at the top of a grid give *counts*: for each set of columns, the ways to put a
// blockhouse into every segment of those rows, so that of the column segments that go on below,
// just that set has one. Rows at the bottom give the same, upside down. Each such segment needs its
// blockhouse on exactly one side, so the placements of a whole grid are a dot product of two
// counts.
//
// Counts are doubles, and are only added and multiplied. So one below 2^53 is exact, and any other
// stays at 2^53 or more, which is above every maximum here, and drops no branch.
#include "commands/search/exact.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>
#include <set>

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include "base/system/machine.hpp"
#include "base/system/threads.hpp"
#include "boards/formats/draw.hpp"

namespace firenet {
namespace {

// Up to this side, the counts are below 2^53, and the sets of one size are fewer than 2^16.
constexpr int kMaxExactSide = 18;

using ColumnSet = std::uint32_t;

// The sets of some columns. Those of one size are numbered in rising order, so the complements of
// the sets of one size come in falling order.
class Subsets {
 public:
  using Places = std::vector<std::uint16_t>;

  explicit Subsets(int columns)
      : counts_(columns + 1), with_(columns + 1, std::vector<Places>(columns)), without_(with_) {
    for (ColumnSet set = 0; set < 1U << columns; ++set) {
      const int size = std::popcount(set);
      for (int col = 0; col < columns; ++col)
        ((set >> col & 1) != 0 ? with_ : without_)[size][col].push_back(counts_[size]);
      ++counts_[size];
    }
  }

  std::size_t count(int size) const { return counts_[size]; }
  // The numbers of the sets that have the column, and that lack it. With that column struck out,
  // each list is all the sets of one size of the other columns, in their order.
  const Places& with(int size, int col) const { return with_[size][col]; }
  const Places& without(int size, int col) const { return without_[size][col]; }

 private:
  Places counts_;
  std::vector<std::vector<Places>> with_;
  std::vector<std::vector<Places>> without_;
};

// All sets with a count have one size.
template <class Number>
struct Counts {
  int size = 0;
  std::vector<Number> of_set = {};
};

class RowReader {
 public:
  explicit RowReader(int side) : side_(side), all_(side), others_(side - 1) {}

  // The first wall ends a segment of no cells, which needs no blockhouse. To the same effect, any
  // one column counts as having one.
  Counts<float> before_first_row() const { return {1, std::vector<float>(side_, 1)}; }

  template <class Number>
  Counts<double> after_row(const Counts<Number>& before, int wall) const {
    // The segment above the wall must have its blockhouse. The row is then read without that
    // column.
    Counts<double> now{before.size - 1};
    now.of_set.reserve(others_.count(now.size));
    for (const std::uint16_t set : all_.with(before.size, wall))
      now.of_set.push_back(before.of_set[set]);
    if (wall > 0) now = after_segment(now, 0, wall);
    if (wall + 1 < side_) now = after_segment(now, wall, side_ - 1);
    Counts<double> after{now.size, std::vector<double>(all_.count(now.size))};
    for (std::size_t i = 0; const std::uint16_t set : all_.without(now.size, wall))
      after.of_set[set] = now.of_set[i++];
    return after;
  }

 private:
  Counts<double> after_segment(const Counts<double>& before, int first_col, int end_col) const {
    Counts<double> after{before.size + 1, std::vector<double>(others_.count(before.size + 1))};
    for (int col = first_col; col < end_col; ++col) {
      const Subsets::Places& from = others_.without(before.size, col);
      const Subsets::Places& to = others_.with(after.size, col);
      for (std::size_t i = 0; i < from.size(); ++i) after.of_set[to[i]] += before.of_set[from[i]];
    }
    return after;
  }

  int side_;
  Subsets all_;
  Subsets others_;
};

double placements_of(const Counts<double>& one, const Counts<float>& other) {
  return std::transform_reduce(one.of_set.begin(), one.of_set.end(), other.of_set.rbegin(), 0.0);
}

float rounded_up(double count) {
  const auto near = static_cast<float>(count);
  return near < count ? std::nextafter(near, HUGE_VALF) : near;
}

std::uint64_t factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

// The grids that have some rows in the middle, and the other walls above and below them in any
// order.
struct Branch {
  ColumnSet above;
  std::vector<int> middle;  // The column of each row's wall.
  ColumnSet below;
  std::uint64_t images;  // It stands for that many branches, which are its reflections.
  double bound;

  std::uint64_t grids() const {
    return images * factorial(std::popcount(above)) * factorial(std::popcount(below));
  }
};

class Prover {
 public:
  Prover(Found& found, Progress& progress)
      : side_(found.board.rows()),
        reader_(side_),
        bounds_(std::size_t{1} << side_),
        found_(found),
        best_(found.value.number().get_d()),
        progress_(progress) {}

  void run() {
    for (int rows = 0; rows <= (side_ + 1) / 2; ++rows) bound_sets_of(rows);
    std::vector<Branch> roots = first_branches();
    progress_.start({"proving", "branches", roots.size()});
    std::atomic<std::size_t> next = 0;
    std::uint64_t done = 0;
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int) {
      for (std::size_t i = 0; (i = next++) < roots.size();) {
        settle(roots[i]);
        const std::scoped_lock lock(mutex_);
        progress_.show(++done);
      }
    });
    if (covered_ != factorial(side_) || best_walls_.empty() || best_ >= 0x1p53)
      throw CheckError(fmt::format("the proof for side {} failed its own check", side_));
  }

 private:
  // For each set of that many wall columns, the most that each count is in any order of their rows.
  // A row only adds counts up, so a bound before it gives a bound after it.
  void bound_sets_of(int rows) {
    progress_.start({"bounding", "rows", static_cast<std::uint64_t>(side_ + 1) / 2,
                     static_cast<std::uint64_t>(rows)});
    progress_.show(rows);
    if (rows == 0) bounds_[0] = reader_.before_first_row();
    tbb::parallel_for(ColumnSet{1}, ColumnSet{1} << side_, [&](ColumnSet walls) {
      if (std::popcount(walls) != rows) return;
      progress_.check();
      Counts<float>& bound = bounds_[walls];
      for (ColumnSet left = walls; left != 0; left &= left - 1) {
        const Counts<double> counts =
            reader_.after_row(bounds_[walls ^ (left & -left)], std::countr_zero(left));
        bound.size = counts.size;
        bound.of_set.resize(counts.of_set.size());
        for (std::size_t i = 0; i < counts.of_set.size(); ++i) {
          if (counts.of_set[i] > bound.of_set[i]) bound.of_set[i] = rounded_up(counts.of_set[i]);
        }
      }
    });
  }

  // Each way to share the walls between the two halves, but for reflections. The best come first.
  std::vector<Branch> first_branches() const {
    const ColumnSet all = (ColumnSet{1} << side_) - 1;
    std::vector<Branch> roots;
    for (ColumnSet above = 0; above <= all; ++above) {
      if (std::popcount(above) != side_ / 2) continue;
      ColumnSet mirrored = 0;
      for (int col = 0; col < side_; ++col) mirrored |= (above >> col & 1) << (side_ - 1 - col);
      std::set<ColumnSet> images = {above, mirrored};
      if (side_ % 2 == 0) images.insert({all ^ above, all ^ mirrored});
      if (above != *images.begin()) continue;
      roots.push_back({above,
                       {},
                       all ^ above,
                       images.size(),
                       placements_of(through(above, {}), bounds_[all ^ above])});
    }
    std::ranges::stable_sort(roots, std::greater(), &Branch::bound);
    return roots;
  }

  // The bound of some rows, and then these in turn.
  Counts<double> through(ColumnSet start, const std::vector<int>& walls) const {
    const Counts<float>& bound = bounds_[start];
    Counts<double> counts{bound.size, {bound.of_set.begin(), bound.of_set.end()}};
    for (const int wall : walls) counts = reader_.after_row(counts, wall);
    return counts;
  }

  // A branch that could equal the best is followed too, so that the result depends on no thread.
  void settle(Branch branch) {
    progress_.check();
    if (branch.bound < best_ || (branch.above | branch.below) == 0) {
      covered_ += branch.grids();
      if (branch.bound >= best_) keep(branch);
      return;
    }
    // The next row is fixed on the side that has more left. Upside down, that is always the bottom.
    if (std::popcount(branch.above) > std::popcount(branch.below)) {
      std::swap(branch.above, branch.below);
      std::ranges::reverse(branch.middle);
    }
    const Counts<double> counts = through(branch.above, branch.middle);
    std::vector<Branch> children;
    for (ColumnSet left = branch.below; left != 0; left &= left - 1) {
      Branch& child = children.emplace_back(branch);
      child.below ^= left & -left;
      child.middle.push_back(std::countr_zero(left));
      child.bound =
          placements_of(reader_.after_row(counts, child.middle.back()), bounds_[child.below]);
    }
    std::ranges::stable_sort(children, std::greater(), &Branch::bound);
    settle(children[0]);
    tbb::parallel_for_each(children.begin() + 1, children.end(),
                           [&](const Branch& child) { settle(child); });
  }

  // The bound of a whole grid is its count.
  void keep(const Branch& grid) {
    const std::scoped_lock lock(mutex_);
    if (grid.bound < best_ ||
        (grid.bound == best_ && !best_walls_.empty() && grid.middle > best_walls_))
      return;
    best_ = grid.bound;
    best_walls_ = grid.middle;
    found_.board = Board(Shape(side_, side_));
    for (int row = 0; const int col : best_walls_) found_.board.set(row++, col, Cell::wall);
    found_.value = static_cast<std::int64_t>(grid.bound);
  }

  int side_;
  RowReader reader_;
  std::vector<Counts<float>> bounds_;       // By the set of wall columns.
  std::atomic<std::uint64_t> covered_ = 0;  // The grids of the branches that are settled.

  std::mutex mutex_;  // For the rest.
  Found& found_;
  std::atomic<double> best_;
  std::vector<int> best_walls_;  // Empty until the proof itself has met a best grid.
  Progress& progress_;
};

}  // namespace

void require_exact_side(int side) {
  if (side > kMaxExactSide)
    throw limit_error("<exact> takes a side up to {}, not {}", kMaxExactSide, side);
  const auto sets_of = [&](int size) { return count_boards_by_walls(side, size).get_d(); };
  double counts = 0;
  for (int rows = 0; rows <= (side + 1) / 2; ++rows)
    counts += sets_of(rows) * std::max(sets_of(rows), sets_of(rows + 1));
  require_memory(counts * sizeof(float), usable_memory(), "this proof");
}

void prove_most_placements(Found& found, const Context& context) {
  with_threads(context.threads, [&] { Prover(found, context.progress).run(); });
  if (find_measure("complete-placements").of_board(found.board) != found.value)
    throw CheckError("the proof and the measure differ on " + on_one_line(found.board));
  found.is_proved = true;
}

}  // namespace firenet
