// A polynomial for each set of columns whose current segment is taken. With few open cells, it is
// a short array, and only the sets that occur are kept. Otherwise it is one long number with a slot
// for each coefficient, as in a census, and every set is updated cell by cell.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include <xxhash.h>

#include <firenet/registry.hpp>

#include "base/system/machine.hpp"
#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/measure/algorithms.hpp"
#include "boards/measure/line_scan.hpp"
#include "boards/measure/open_cells.hpp"
#include "boards/measure/union_find.hpp"

namespace firenet {
namespace {

// The rook polynomial as a Rule of line_scan.hpp.

// For boards with fewer open cells than a Count has bits, and so fewer placements than it holds.
template <class Count>
struct ShortPolynomialRule : TakenColumns {
  static constexpr int kCountBits = 8 * sizeof(Count);
  static constexpr int kTerms = kCountBits;

  // Its counts are packed into words, the lowest first. None can carry into the next.
  struct Total {
    std::array<std::uint64_t, kTerms * kCountBits / 64> words{};

    static Total start() { return {{1}}; }
    auto counts() const { return std::bit_cast<std::array<Count, kTerms>>(words); }
    bool is_empty() const {
      return std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or()) == 0;
    }
    void add(const Total& other) {
      const Total more = other;  // A copy cannot overlap, so this is one addition of vectors.
      for (std::size_t i = 0; i < words.size(); ++i) words[i] += more.words[i];
    }
    Total times_x() const {
      Total larger{{words[0] << kCountBits}};
      for (std::size_t i = 1; i < words.size(); ++i)
        larger.words[i] = words[i] << kCountBits | words[i - 1] >> (64 - kCountBits);
      return larger;
    }
  };

  explicit ShortPolynomialRule(int columns) : TakenColumns{columns} {}

  template <class Reach>
  static void extend(std::uint32_t taken, const Total& total, LineSegment segment, Reach reach) {
    reach(taken, total);
    if ((segment.open & ~taken) == 0) return;
    const Total larger = total.times_x();
    for (std::uint32_t left = segment.open & ~taken; left != 0; left &= left - 1)
      reach(taken | (left & -left), larger);
  }

  static bool takes(const Batch& batch) {
    std::vector<std::int64_t> open(batch.size());
    batch.count(Cell::open, std::span(open));
    return std::ranges::all_of(open, [](std::int64_t count) { return count < kTerms; });
  }
};

constexpr double kMostLimbSteps = 0x1p38;  // A few minutes.

template <class Count>
Values short_polynomials(const Batch& batch) {
  LineScan<ShortPolynomialRule<Count>> scan(batch);
  std::vector<Value> values(batch.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (const Count count : scan.total_of(i).counts()) {
      if (count == 0) break;
      values[i].push_back(count);
    }
  }
  return values;
}

// Each row segment has a blockhouse on one of its open cells, or none.
std::size_t limbs_for_any_count(const Board& board) {
  double bits = 1;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0, open = 0; col <= board.cols(); ++col) {
      const Cell cell = col < board.cols() ? board.at(row, col) : Cell::wall;
      if (cell == Cell::open) ++open;
      if (cell == Cell::wall) bits += std::log2(std::exchange(open, 0) + 1);
    }
  }
  return static_cast<std::size_t>(bits) / GMP_NUMB_BITS + 1;
}

class PlacementCounter {
 public:
  PlacementCounter(int width, std::size_t terms, std::size_t limbs)
      : sets_(std::size_t{1} << width),
        limbs_(limbs),
        size_(terms * limbs),
        used_(limbs),
        now_(sets_ * size_),
        before_segment_(now_.size()) {
    now_[0] = 1;
  }

  void read_row(const Board& board, int row) {
    bool is_in_segment = false;
    for (int col = 0; col < board.cols(); ++col) {
      if (board.at(row, col) == Cell::wall) {
        free_column(col);
        is_in_segment = false;
      } else if (board.at(row, col) == Cell::open) {
        if (!std::exchange(is_in_segment, true)) start_segment();
        place_in(col);
      }
    }
  }

  std::vector<mpz_class> finish(int width) {
    for (int col = 0; col < width; ++col) free_column(col);
    std::vector<mpz_class> counts(size_ / limbs_);
    for (std::size_t k = 0; k < counts.size(); ++k)
      mpz_import(counts[k].get_mpz_t(), limbs_, -1, sizeof(mp_limb_t), 0, 0, &now_[k * limbs_]);
    return counts;
  }

 private:
  // Visits the offsets of each set that holds `col`, and of the same set without it.
  template <class Visit>
  void for_each_pair(int col, Visit visit) {
    const std::size_t bit = std::size_t{1} << col;
    for (std::size_t with = bit; with < sets_; with = (with + 1) | bit)
      visit(with * size_, (with ^ bit) * size_);
  }

  void add(mp_limb_t* sum, const mp_limb_t* more, std::size_t size) {
    mpn_add_n(sum, sum, more, static_cast<mp_size_t>(size));
  }

  void start_segment() {
    for (std::size_t set = 0; set < sets_; ++set)
      std::copy_n(&now_[set * size_], used_, &before_segment_[set * size_]);
    used_ = std::min(size_, used_ + limbs_);
  }

  void place_in(int col) {
    for_each_pair(col, [&](std::size_t with, std::size_t without) {
      add(&now_[with + limbs_], &before_segment_[without], used_ - limbs_);
    });
  }

  void free_column(int col) {
    for_each_pair(col, [&](std::size_t with, std::size_t without) {
      add(&now_[without], &now_[with], used_);
      std::fill_n(&now_[with], used_, 0);
    });
  }

  std::size_t sets_;
  std::size_t limbs_;
  std::size_t size_;  // Of a polynomial,
  std::size_t used_;  // and of the part that can be other than 0 so far.
  std::vector<mp_limb_t> now_;
  std::vector<mp_limb_t> before_segment_;
};

Value long_polynomial(const Board& board) {
  if (board.cols() > board.rows()) return long_polynomial(board.transposed());
  const std::size_t terms = default_solver(board).solve(board) + 1;
  const std::size_t limbs = limbs_for_any_count(board);
  const double all_limbs = std::ldexp(static_cast<double>(terms * limbs), board.cols());
  if (all_limbs * board.shape().cells() > kMostLimbSteps) {
    throw limit_error(
        "the rook polynomial of this board of {} by {} would take too long; take a narrower or "
        "shorter one",
        board.cols(), board.rows());
  }
  // Most boards are small, and many.
  if (all_limbs > 1e6)
    require_memory(2 * all_limbs * sizeof(mp_limb_t), usable_memory(), "counting these placements");
  PlacementCounter counter(board.cols(), terms, limbs);
  for (int row = 0; row < board.rows(); ++row) counter.read_row(board, row);
  return Value(counter.finish(board.cols()));
}

}  // namespace

Values rook_polynomials(const Batch& batch) {
  if (ShortPolynomialRule<std::uint16_t>::takes(batch))
    return short_polynomials<std::uint16_t>(batch);
  if (ShortPolynomialRule<std::uint32_t>::takes(batch))
    return short_polynomials<std::uint32_t>(batch);
  return of_each_board<long_polynomial>(batch);
}

namespace {

// Counts the placements of each size, and takes one off whenever a switch joins two classes. A
// switch keeps the segments of its two blockhouses, so it goes with any placement on the cells that
// those do not see.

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
    if (scan) std::ranges::copy(scan->total_of(i).counts(), placements.begin());
    values.push_back(counter.count_classes(placements));
  }
  return values;
}

}  // namespace firenet
