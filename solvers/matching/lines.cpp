// Shortest augmenting paths on boards of up to 256 cells, whose narrow side is thus at most 16. A
// vector holds one row of many boards, with a board in each 16-bit lane. A wide board is
// transposed.
#include <algorithm>
#include <cstring>

#include <hwy/aligned_allocator.h>

#include <firenet/solver.hpp>

#include "matching/masks.hpp"

// Highway compiles this file once for each vector target. Vectors whose size is not known at
// compile time cannot be kept in arrays, so Arm uses NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matching/lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<std::uint16_t>;
using Bits = hn::Vec<Tag>;
constexpr std::size_t kBoards = hn::MaxLanes(Tag());
constexpr int kWidest = 16;
// Each round of forced moves costs two layers of a search. The third gains little.
constexpr int kRounds = 3;

HWY_INLINE Bits none() { return hn::Zero(Tag()); }
HWY_INLINE Bits less(Bits cells, Bits removed) { return hn::AndNot(removed, cells); }
HWY_INLINE Bits where_empty(Bits test, Bits cells) {
  return hn::IfThenElseZero(test == none(), cells);
}
HWY_INLINE bool are_empty(Bits cells) { return hn::AllTrue(Tag(), cells == none()); }

struct Row {
  Bits passable;   // No wall.
  Bits joined[4];  // The cells with 1, 2, 4 and 8 more of their segment before them.
  Bits usable;     // Open, and in no segment that a forced blockhouse has taken.
  Bits placed;
  Bits goal;    // The cells in which a path may end.
  Bits unseen;  // The blockhouses that the search has not met.
  Bits above;   // What a flood along the columns brings from above.

  HWY_INLINE void start(Bits no_wall, Bits holes) {
    passable = no_wall;
    usable = less(no_wall, holes);
    joined[0] = no_wall & hn::ShiftLeft<1>(no_wall);
    joined[1] = joined[0] & hn::ShiftLeft<1>(joined[0]);
    joined[2] = joined[1] & hn::ShiftLeft<2>(joined[1]);
    joined[3] = joined[2] & hn::ShiftLeft<4>(joined[2]);
  }

  // The cells that follow a seed in their segment: it starts a carry that runs to the next wall.
  HWY_INLINE Bits after(Bits seeds) const {
    return ((passable + seeds) ^ passable ^ seeds) & passable;
  }
  // The seeds, and the cells before them.
  HWY_INLINE Bits up_to(Bits seeds) const {
    seeds = seeds | hn::ShiftRight<1>(seeds & joined[0]);
    seeds = seeds | hn::ShiftRight<2>(seeds & joined[1]);
    seeds = seeds | hn::ShiftRight<4>(seeds & joined[2]);
    return seeds | hn::ShiftRight<8>(seeds & joined[3]);
  }
  HWY_INLINE Bits through(Bits seeds) const { return up_to(seeds) | after(seeds); }
  HWY_INLINE Bits firsts(Bits cells) const { return less(cells, after(cells)); }
  // The usable cells that are the only one of their segment.
  HWY_INLINE Bits forced() const {
    return less(firsts(usable), hn::ShiftRight<1>(up_to(usable) & joined[0]));
  }
};

class LineMatcher {
 public:
  // Each layer after the first meets a new blockhouse, and those fill at most every other cell.
  explicit LineMatcher(Shape shape)
      : shape_(shape),
        size_(shape.cols() > kWidest ? shape.cols() : shape.rows()),
        memory_(hwy::AllocateAligned<char>(size_ *
                                           (sizeof(Row) + (shape.cells() / 2 + 3) * sizeof(Bits)))),
        rows_(reinterpret_cast<Row*>(memory_.get())),
        layers_(reinterpret_cast<Bits*>(rows_ + size_)) {}

  // For up to kBoards boards.
  void match(const std::uint64_t* walls, const std::uint64_t* holes,
             std::span<std::uint8_t> answers) {
    const Bits all = hn::Set(Tag(), static_cast<std::uint16_t>((1 << shape_.cells() / size_) - 1));
    for (int i = 0; i < size_; ++i)
      rows_[i].start(less(all, row_of(walls, i, answers.size())), row_of(holes, i, answers.size()));
    Bits count = none();
    for (int round = 0; round < kRounds; ++round)
      count = count + place_forced_in_rows() + place_forced_in_cols();
    place_greedily();
    for (int depth = 0; (depth = find_paths()) >= 0;) flip_paths(depth);
    for (int i = 0; i < size_; ++i) count = count + hn::PopulationCount(rows_[i].placed);

    std::uint16_t counts[kBoards];
    hn::StoreU(count, Tag(), counts);
    std::copy_n(counts, answers.size(), answers.begin());
  }

 private:
  HWY_INLINE Bits* layer(int depth) const { return layers_ + std::ptrdiff_t{depth} * size_; }

  // Its bits past the board's width may be set. A lane without a board is zero.
  HWY_INLINE Bits row_of(const std::uint64_t* masks, int row, std::size_t boards) const {
    const std::size_t words = mask_words(shape_);
    std::uint16_t lanes[kBoards] = {};
    if (shape_.cols() > kWidest) {
      for (int bit = 0, at = row; bit < shape_.rows(); ++bit, at += shape_.cols()) {
        for (std::size_t i = 0; i < boards; ++i)
          lanes[i] |=
              static_cast<std::uint16_t>((masks[i * words + at / 64] >> (at % 64) & 1) << bit);
      }
    } else {
      // Eight bytes that hold the row, and that end inside the mask.
      const std::size_t at = static_cast<std::size_t>(row) * shape_.cols();
      const std::size_t byte = std::min(at / 8, 8 * (words - 1));
      for (std::size_t i = 0; i < boards; ++i) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(masks + i * words) + byte, sizeof bits);
        lanes[i] = static_cast<std::uint16_t>(bits >> (at - 8 * byte));
      }
    }
    return hn::LoadU(Tag(), lanes);
  }

  // Calls visit(i, cells) from the last row up, with the cells whose column segment holds a seed.
  template <class Seeds, class Visit>
  HWY_INLINE void flood_cols(Seeds seeds, Visit visit) {
    Bits carry = none();
    for (int i = 0; i < size_; ++i) rows_[i].above = carry = (carry & rows_[i].passable) | seeds(i);
    for (int i = size_ - 1; i >= 0; --i) {
      carry = (carry & rows_[i].passable) | rows_[i].above;
      visit(i, carry);
    }
  }

  // Some best placement uses a cell that is the only usable one of its segment, and its other
  // segment is then done. Each of these two returns how many it placed.
  HWY_INLINE Bits place_forced_in_rows() {
    Bits count = none();
    Bits taken = none();
    const auto choose = [&](int i) HWY_ATTR {
      const Bits chosen = less(rows_[i].forced(), taken);
      taken = (taken | chosen) & rows_[i].passable;
      count = count + hn::PopulationCount(chosen);
      return chosen;
    };
    flood_cols(choose,
               [&](int i, Bits done) HWY_ATTR { rows_[i].usable = less(rows_[i].usable, done); });
    return count;
  }

  HWY_INLINE Bits place_forced_in_cols() {
    Bits count = none();
    Bits seen = none();
    for (int i = 0; i < size_; ++i) {
      rows_[i].above = seen;
      seen = (seen | rows_[i].usable) & rows_[i].passable;
    }
    seen = none();
    for (int i = size_ - 1; i >= 0; --i) {
      Row& row = rows_[i];
      const Bits chosen = row.firsts(less(row.usable, row.above | seen));
      count = count + hn::PopulationCount(chosen);
      row.usable = less(row.usable, row.through(chosen));
      seen = (seen | row.usable) & row.passable;
    }
    return count;
  }

  HWY_INLINE void place_greedily() {
    Bits taken = none();
    for (int i = 0; i < size_; ++i) {
      rows_[i].placed = rows_[i].firsts(less(rows_[i].usable, taken));
      taken = (taken | rows_[i].placed) & rows_[i].passable;
    }
  }

  // Searches from the empty row segments, layer by layer, until each board has met an empty column
  // segment or all that it can reach. Returns the last layer, or -1 if no board has a path.
  int find_paths() {
    Bits found = none();
    Bits goals = none();
    flood_cols([&](int i) HWY_ATTR { return rows_[i].placed; },
               [&](int i, Bits taken) HWY_ATTR {
                 Row& row = rows_[i];
                 row.goal = less(row.usable, taken);
                 row.unseen = row.placed;
                 layers_[i] = less(row.usable, row.through(row.placed));
                 found = found | (layers_[i] & row.goal);
                 goals = goals | row.goal;
               });
    for (int depth = 0;; ++depth) {
      const Bits searching =
          hn::VecFromMask(Tag(), hn::And(found == none(), hn::Not(goals == none())));
      const Bits* last = layer(depth);
      Bits* next = layer(depth + 1);
      Bits reached = none();
      flood_cols([&](int i) HWY_ATTR { return last[i]; },
                 [&](int i, Bits in_cols) HWY_ATTR {
                   Row& row = rows_[i];
                   const Bits met = in_cols & row.unseen & searching;
                   row.unseen = row.unseen ^ met;
                   next[i] = row.through(met) & row.usable;
                   found = found | (next[i] & row.goal);
                   reached = reached | met;
                 });
      if (are_empty(where_empty(found, reached))) return are_empty(found) ? -1 : depth + 1;
    }
  }

  // In each layer a row segment moves its blockhouse to the goal, and the column segment that it
  // leaves becomes the next goal. That of layer 0 had none, which is the gain.
  void flip_paths(int depth) {
    for (; depth >= 0; --depth) {
      const Bits* cells = layer(depth);
      Bits moved = none();
      const auto move = [&](int i) HWY_ATTR {
        Row& row = rows_[i];
        const Bits choices = where_empty(moved, cells[i] & row.goal);
        const Bits entered = choices & (none() - choices);
        const Bits left = row.through(entered) & row.placed;
        row.placed = row.placed ^ left ^ entered;
        moved = moved | entered;
        return left;
      };
      flood_cols(move, [&](int i, Bits freed)
                           HWY_ATTR { rows_[i].goal = where_empty(moved, rows_[i].goal) | freed; });
    }
  }

  Shape shape_;
  int size_;  // The rows, after any transposition.
  hwy::AlignedFreeUniquePtr<char[]> memory_;
  Row* rows_;
  Bits* layers_;  // For each layer and row, the cells of the row segments that it reached first.
};

void match_in_lanes(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                    std::span<std::uint8_t> answers) {
  LineMatcher matcher(shape);
  for (std::size_t done = 0; done < answers.size(); done += kBoards) {
    const std::size_t at = done * mask_words(shape);
    matcher.match(walls + at, holes + at,
                  answers.subspan(done, std::min(kBoards, answers.size() - done)));
  }
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(match_in_lanes);

void match_lines(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                 std::span<std::uint8_t> answers) {
  HWY_DYNAMIC_DISPATCH(match_in_lanes)(shape, walls, holes, answers);
}

}  // namespace firenet
#endif
