// Augmenting paths on the boards' own bits, a row at a time, with a board in each lane of a vector.
// A board that is wider than its lanes is transposed.
#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include <hwy/aligned_allocator.h>

#include <firenet/solver.hpp>

#include "matching/masks.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matching/lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each round of forced moves costs two layers of a search. The third gains little.
constexpr int kRounds = 3;
// A layer costs a pass over all rows, in time and memory, so a very long path is not for this
// search.
constexpr int kMostLayers = kMaxMaskCells;

template <class Cells>
HWY_INLINE Cells without(Cells cells, Cells others) {
  return hn::AndNot(others, cells);
}

// The segments of one row of each board.
template <class Lane>
class RowSegments {
  using Cells = hn::Vec<hn::ScalableTag<Lane>>;

 public:
  HWY_INLINE void start(Cells no_wall) {
    passable = no_wall;
    joined_[0] = passable & hn::ShiftLeft<1>(passable);
    for (int step = 1; step < kSteps; ++step)
      joined_[step] = joined_[step - 1] & hn::ShiftLeftSame(joined_[step - 1], 1 << (step - 1));
  }

  // The cells that follow a seed in their segment: it starts a carry that runs to the next wall.
  HWY_INLINE Cells after(Cells seeds) const {
    return ((passable + seeds) ^ passable ^ seeds) & passable;
  }
  // The seeds, and the cells before them.
  HWY_INLINE Cells up_to(Cells seeds) const {
    HWY_UNROLL(6)
    for (int step = 0; step < kSteps; ++step)
      seeds = seeds | hn::ShiftRightSame(seeds & joined_[step], 1 << step);
    return seeds;
  }
  HWY_INLINE Cells through(Cells seeds) const { return up_to(seeds) | after(seeds); }
  // Of some cells, the first in each segment, and the last.
  HWY_INLINE Cells firsts(Cells cells) const { return without(cells, after(cells)); }
  HWY_INLINE Cells lasts(Cells cells) const {
    return without(cells, hn::ShiftRight<1>(up_to(cells)));
  }

  Cells passable;  // No wall.

 private:
  static constexpr int kSteps = std::countr_zero(8 * sizeof(Lane));

  Cells joined_[kSteps];  // The cells with 2^step more of their segment before them.
};

template <class Lane>
class LineMatcher {
  using Tag = hn::ScalableTag<Lane>;
  using Cells = hn::Vec<Tag>;
  static constexpr int kBits = 8 * sizeof(Lane);

 public:
  static constexpr std::size_t kBoards = hn::MaxLanes(Tag());

  explicit LineMatcher(Shape shape)
      : shape_(shape),
        is_transposed_(shape.cols() > kBits),
        size_(is_transposed_ ? shape.cols() : shape.rows()),
        rows_(hwy::AllocateAligned<Row>(size_)) {}

  // For up to kBoards boards.
  void match(const std::uint64_t* walls, const std::uint64_t* holes, std::span<int> answers) {
    const Cells all = hn::Set(Tag(), static_cast<Lane>(~0UL >> (64 - shape_.cells() / size_)));
    const Cells* wall_rows = read_rows(walls, answers.size(), layer(0));
    const Cells* hole_rows = read_rows(holes, answers.size(), layer(1));
    for (int i = 0; i < size_; ++i) {
      rows_[i].start(without(all, wall_rows[i]));
      rows_[i].usable = without(rows_[i].passable, hole_rows[i]);
    }
    Cells count = none();
    for (int round = 0; round < kRounds; ++round) {
      const Cells in_rows = place_forced_in_rows();
      const Cells in_cols = place_forced_in_cols();
      count = count + in_rows + in_cols;
      if (are_empty(in_rows | in_cols) || are_empty(all_usable())) break;
    }
    place_greedily();
    for (int depth = 0; (depth = find_paths()) >= 0; flip_paths(depth)) {
      if (depth < kMostLayers) continue;
      std::ranges::fill(answers, kGivenUp);
      return;
    }
    for (int i = 0; i < size_; ++i) count = count + hn::PopulationCount(rows_[i].placed);

    Lane counts[kBoards];
    hn::StoreU(count, Tag(), counts);
    std::copy_n(counts, answers.size(), answers.begin());
  }

 private:
  struct Row : RowSegments<Lane> {
    Cells usable;  // Open, and in no segment that a forced blockhouse has taken.
    Cells placed;
    Cells goal;    // The usable cells of empty column segments, in which a path may end.
    Cells unseen;  // The blockhouses that the search has not met.
    Cells above;   // What a flood along the columns brings from above.
  };

  static HWY_INLINE Cells none() { return hn::Zero(Tag()); }
  static HWY_INLINE bool are_empty(Cells cells) { return hn::AllTrue(Tag(), cells == none()); }

  // For each row, the cells of the row segments that this layer of the search reached first.
  HWY_INLINE Cells* layer(std::size_t depth) {
    if (depth == layers_.size()) layers_.push_back(hwy::AllocateAligned<Cells>(size_));
    return layers_[depth].get();
  }

  // The cells from `first` on, of each board. A lane without a board is all ones.
  HWY_INLINE Cells cells_from(const std::uint64_t* masks, std::size_t boards,
                              std::size_t first) const {
    const std::size_t words = mask_words(shape_);
    const std::size_t low = std::min(first / 64, words - 1);
    const std::size_t high = std::min(low + 1, words - 1);
    Lane lanes[kBoards];
    std::fill_n(lanes, kBoards, ~Lane{0});
    for (std::size_t i = 0; i < boards; ++i, masks += words)
      lanes[i] =
          static_cast<Lane>(masks[low] >> first % 64 | masks[high] << 1 << (63 - first % 64));
    return hn::LoadU(Tag(), lanes);
  }

  // Their bits past the board's width may be set.
  Cells* read_rows(const std::uint64_t* masks, std::size_t boards, Cells* rows) const {
    const int cols = shape_.cols();
    if (!is_transposed_) {
      for (int row = 0; row < size_; ++row) rows[row] = cells_from(masks, boards, row * cols);
      return rows;
    }
    std::fill_n(rows, size_, none());
    for (int row = shape_.rows() - 1; row >= 0; --row) {
      for (int first = 0; first < cols; first += kBits) {
        Cells cells = cells_from(masks, boards, row * cols + first);
        for (int col = first; col < std::min(cols, first + kBits); ++col) {
          rows[col] = hn::ShiftLeft<1>(rows[col]) | (cells & hn::Set(Tag(), 1));
          cells = hn::ShiftRight<1>(cells);
        }
      }
    }
    return rows;
  }

  // Calls visit(i, cells) from the last row up, with the cells whose column segment holds a seed.
  template <class Seeds, class Visit>
  HWY_INLINE void flood_cols(Seeds seeds, Visit visit) {
    Cells carry = none();
    for (int i = 0; i < size_; ++i) rows_[i].above = carry = (carry & rows_[i].passable) | seeds(i);
    for (int i = size_ - 1; i >= 0; --i) {
      carry = (carry & rows_[i].passable) | rows_[i].above;
      visit(i, carry);
    }
  }

  // Some best placement uses a cell that is the only usable one of its segment, and its other
  // segment is then done. Each of these two returns how many it placed.
  HWY_INLINE Cells place_forced_in_rows() {
    Cells count = none();
    Cells taken = none();
    const auto choose = [&](int i) HWY_ATTR {
      const Row& row = rows_[i];
      const Cells chosen = without(row.firsts(row.usable) & row.lasts(row.usable), taken);
      taken = (taken | chosen) & row.passable;
      count = count + hn::PopulationCount(chosen);
      return chosen;
    };
    flood_cols(choose, [&](int i, Cells done)
                           HWY_ATTR { rows_[i].usable = without(rows_[i].usable, done); });
    return count;
  }

  HWY_INLINE Cells place_forced_in_cols() {
    Cells count = none();
    Cells seen = none();
    for (int i = 0; i < size_; ++i) {
      rows_[i].above = seen;
      seen = (seen | rows_[i].usable) & rows_[i].passable;
    }
    seen = none();
    for (int i = size_ - 1; i >= 0; --i) {
      Row& row = rows_[i];
      const Cells chosen = row.firsts(without(row.usable, row.above | seen));
      count = count + hn::PopulationCount(chosen);
      row.usable = without(row.usable, row.through(chosen));
      seen = (seen | row.usable) & row.passable;
    }
    return count;
  }

  HWY_INLINE Cells all_usable() const {
    Cells cells = none();
    for (int i = 0; i < size_; ++i) cells = cells | rows_[i].usable;
    return cells;
  }

  HWY_INLINE void place_greedily() {
    Cells taken = none();
    const auto place = [&](int i) HWY_ATTR {
      Row& row = rows_[i];
      row.placed = row.firsts(without(row.usable, taken));
      taken = (taken | row.placed) & row.passable;
      return row.placed;
    };
    flood_cols(place,
               [&](int i, Cells full) HWY_ATTR { rows_[i].goal = without(rows_[i].usable, full); });
  }

  // Searches from the empty row segments, layer by layer, until each board has met an empty column
  // segment or all that it can reach. Returns the last layer with such a meeting, or -1; or
  // kMostLayers if it got that far.
  int find_paths() {
    Cells found = none();
    Cells goals = none();
    Cells* next = layer(0);
    for (int i = 0; i < size_; ++i) {
      Row& row = rows_[i];
      row.unseen = row.placed;
      next[i] = without(row.usable, row.through(row.placed));
      found = found | (next[i] & row.goal);
      goals = goals | row.goal;
    }
    for (int depth = 1, deepest = are_empty(found) ? -1 : 0; depth < kMostLayers; ++depth) {
      const Cells* last = std::exchange(next, layer(depth));
      Cells reached = none();
      Cells ends = none();
      flood_cols([&](int i) HWY_ATTR { return last[i]; },
                 [&](int i, Cells in_cols) HWY_ATTR {
                   Row& row = rows_[i];
                   const Cells met = in_cols & row.unseen;
                   row.unseen = row.unseen ^ met;
                   next[i] = row.through(met) & row.usable;
                   ends = ends | (next[i] & row.goal);
                   reached = reached | met;
                 });
      if (!are_empty(ends)) deepest = depth;
      found = found | ends;
      if (are_empty(hn::IfThenElseZero(hn::AndNot(goals == none(), found == none()), reached)))
        return deepest;
    }
    return kMostLayers;
  }

  // From the last layer back, row segments move their blockhouses to empty column segments, and
  // leave theirs empty for the layer before. Those of layer 0 had none, which is the gain. Paths
  // that meet compete for their segments, but one of them goes on.
  void flip_paths(int depth) {
    for (; depth >= 0; --depth) {
      const Cells* cells = layer(depth);
      Cells taken = none();
      const auto move = [&](int i) HWY_ATTR {
        Row& row = rows_[i];
        const Cells entered = row.firsts(without(cells[i] & row.goal, taken));
        const Cells changed = entered | (row.through(entered) & row.placed);
        taken = (taken | entered) & row.passable;
        row.placed = row.placed ^ changed;
        return changed;
      };
      flood_cols(move, [&](int i, Cells changed) HWY_ATTR {
        rows_[i].goal = rows_[i].goal ^ (changed & rows_[i].usable);
      });
    }
  }

  Shape shape_;
  bool is_transposed_;
  int size_;  // The rows, after any transposition.
  hwy::AlignedFreeUniquePtr<Row[]> rows_;
  std::vector<hwy::AlignedFreeUniquePtr<Cells[]>> layers_;
};

template <class Lane>
void match_all(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
               std::span<int> answers) {
  constexpr std::size_t kBoards = LineMatcher<Lane>::kBoards;
  LineMatcher<Lane> matcher(shape);
  for (std::size_t done = 0; done < answers.size(); done += kBoards) {
    const std::size_t at = done * mask_words(shape);
    matcher.match(walls + at, holes + at,
                  answers.subspan(done, std::min(kBoards, answers.size() - done)));
  }
}

void match_in_lanes(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                    std::span<int> answers) {
  const int width = shape.narrow_side();
  const auto match = width <= 16   ? match_all<std::uint16_t>
                     : width <= 32 ? match_all<std::uint32_t>
                                   : match_all<std::uint64_t>;
  match(shape, walls, holes, answers);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(match_in_lanes);

void match_lines(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                 std::span<int> answers) {
  HWY_DYNAMIC_DISPATCH(match_in_lanes)(shape, walls, holes, answers);
}

}  // namespace firenet
#endif
