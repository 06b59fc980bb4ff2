// Counts the placements of each size, and takes one off whenever a switch joins two classes. A
// switch keeps the segments of its two blockhouses, so it goes with any placement on the cells that
// those do not see.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include <xxhash.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/measure/algorithms.hpp"
#include "boards/measure/open_cells.hpp"
#include "boards/measure/short_polynomial.hpp"
#include "boards/measure/union_find.hpp"

namespace firenet {
namespace {

constexpr std::int64_t kMostPlacements = 1'000'000;

// A placement is known by the exclusive or of its cells' keys. The first 128 cells have a bit each.
// Any others have random keys, and the odds that two placements then share one are below 2^-88.
using Key = __uint128_t;

[[gnu::noinline]] Key random_key(int cell) {
  const XXH128_hash_t hash = XXH3_128bits(&cell, sizeof cell);
  return Key{hash.high64} << 64 | hash.low64;
}

Key key_of(int cell) { return cell < 128 ? Key{1} << cell : random_key(cell); }

// The classes of those placements that some switch has met. It finds them by open addressing, since
// the nodes of a standard map would cost a quarter of a survey's time.
class JoinedPlacements {
 public:
  // False if they were in one class already.
  bool join(Key one, Key other) { return classes_.join(item_of(one), item_of(other)); }

  void clear() {
    if (!keys_.empty()) slots_.assign(kFirstSlots, kEmpty);
    keys_.clear();
    classes_.clear();
  }

 private:
  static constexpr std::size_t kFirstSlots = 256;
  static constexpr int kEmpty = -1;

  int& slot_of(Key key) {
    const std::uint64_t hash =
        static_cast<std::uint64_t>(key ^ (key >> 64) * 0xbf58476d1ce4e5b9) * 0x9e3779b97f4a7c15;
    std::size_t at = hash >> (64 - std::countr_zero(slots_.size()));
    while (slots_[at] != kEmpty && keys_[slots_[at]] != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  int item_of(Key key) {
    if (2 * keys_.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), kEmpty);
      for (int item = 0; const Key known : keys_) slot_of(known) = item++;
    }
    int& item = slot_of(key);
    if (item != kEmpty) return item;
    keys_.push_back(key);
    return item = classes_.add();
  }

  std::vector<Key> keys_;  // Of each item.
  std::vector<int> slots_ = std::vector(kFirstSlots, kEmpty);
  UnionFind classes_;
};

class SwitchCounter {
 public:
  // The placements of each size. Each part of a placement is one too, so none is larger.
  using Counts = std::array<std::int64_t, 21>;

  void read(const Board& board) {
    shape_ = board.shape();
    if (std::ranges::count(board.cells(), Cell::open) >= kMostPlacements) refuse();
    cells_ = open_cells(board);
  }

  Counts count_placements() {
    free_.resize(cells_.size());
    std::iota(free_.begin(), free_.end(), 0);
    Counts counts{};
    std::int64_t placements = 0;
    visit_placements(0, 0, 0, [&](Key, int size) {
      if (++placements > kMostPlacements || 1 << size > kMostPlacements) refuse();
      ++counts[size];
    });
    return counts;
  }

  Value count_classes(const Counts& placements) {
    classes_ = placements;
    for (int corner = 0; corner < std::ssize(cells_); ++corner) switch_rectangles_from(corner);
    joined_.clear();
    Value value;
    for (int size = 0; classes_[size] != 0; ++size) value.push_back(classes_[size]);
    return value;
  }

 private:
  [[noreturn]] void refuse() const {
    throw limit_error(
        "switching-polynomial takes a board with up to {} placements, and one of {} has more; "
        "take boards with fewer open cells",
        with_commas(kMostPlacements), to_string(shape_));
  }

  // Visits a placement, and all that add some of the cells of free_, from `first` on.
  template <class Visit>
  void visit_placements(Key key, int size, std::size_t first, const Visit& visit) {
    visit(key, size);
    for (std::size_t i = first, end = free_.size(); i < end; ++i) {
      const OpenCell& cell = cells_[free_[i]];
      for (std::size_t later = i + 1; later < end; ++later) {
        if (!cell.sees(cells_[free_[later]])) free_.push_back(free_[later]);
      }
      visit_placements(key ^ key_of(free_[i]), size + 1, end, visit);
      free_.resize(end);
    }
  }

  // Whether the cell `steps` further in reading order is that many to the right.
  bool reaches_right(int cell, int steps) const {
    return cell + steps < std::ssize(cells_) &&
           cells_[cell + steps].at == Position{cells_[cell].at.row, cells_[cell].at.col + steps};
  }

  // Each rectangle of open cells that has this top left corner.
  void switch_rectangles_from(int top) {
    int width = 1;
    while (reaches_right(top, width)) ++width;
    Position below = {cells_[top].at.row + 1, cells_[top].at.col};
    for (int bottom = top; bottom < std::ssize(cells_) && width > 1; ++bottom) {
      if (cells_[bottom].at.row > below.row) return;
      if (cells_[bottom].at != below) continue;
      ++below.row;
      while (!reaches_right(bottom, width - 1)) --width;
      for (int right = 1; right < width; ++right) switch_corners(top, bottom, right);
    }
  }

  void switch_corners(int top, int bottom, int right) {
    free_.clear();
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
      if (!cells_[cell].sees(cells_[top]) && !cells_[cell].sees(cells_[bottom + right]))
        free_.push_back(cell);
    }
    const Key falling = key_of(top) ^ key_of(bottom + right);
    const Key rising = key_of(bottom) ^ key_of(top + right);
    visit_placements(0, 2, 0, [&](Key others, int size) {
      if (joined_.join(others ^ falling, others ^ rising)) --classes_[size];
    });
  }

  Shape shape_{1, 1};
  std::vector<OpenCell> cells_;
  std::vector<int> free_;  // A stack of lists of cells, one for each blockhouse that is placed.
  Counts classes_{};
  JoinedPlacements joined_;
};

}  // namespace

// The line scan counts the placements of small boards faster than they can be visited.
Values switching_polynomials(const Batch& batch) {
  using Rule = ShortPolynomialRule<std::uint16_t>;
  std::optional<LineScan<Rule>> scan;
  if (batch.size() > 1 && batch.shape().narrow_side() < 10 && Rule::takes(batch))
    scan.emplace(batch);
  SwitchCounter counter;
  Board spare(Shape(1, 1));
  std::vector<Value> values;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    counter.read(batch.board(i, spare));
    SwitchCounter::Counts placements = scan ? SwitchCounter::Counts() : counter.count_placements();
    if (scan) std::ranges::copy(scan->total_of(i).counts, placements.begin());
    values.push_back(counter.count_classes(placements));
  }
  return values;
}

}  // namespace firenet
