// Shortest augmenting paths on a board's own bits, with no graph: a set of segments is the word of
// their cells. Each word of a vector holds one board of up to 64 cells.
#include <bit>

#include <firenet/layout.hpp>

#include "matching/masks.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matching/one_word.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint64_t>;
using Cells = hn::Vec<Tag>;
constexpr std::size_t kBoards = hn::MaxLanes(Tag());

HWY_INLINE Cells less(Cells cells, Cells removed) { return hn::AndNot(removed, cells); }
HWY_INLINE Cells lowest(Cells cells) { return cells & (hn::Zero(Tag()) - cells); }
HWY_INLINE bool are_empty(Cells cells) { return hn::AllTrue(Tag(), cells == hn::Zero(Tag())); }

// The segments of one kind, which are at most 2^Steps long.
template <int Steps>
class Segments {
 public:
  // `joined` are the cells that continue the segment of the cell `stride` bits before them.
  HWY_INLINE Segments(Cells joined, int stride) {
    for (int step = 0; step < Steps; ++step) {
      distances_[step] = hn::Set(Tag(), std::min(stride << step, 63));
      joined_[step] = joined;
      joined = joined & (joined << distances_[step]);
    }
  }

  // The cells of the segments that hold a seed.
  HWY_INLINE Cells through(Cells seeds) const {
    Cells backward = seeds;
    for (int step = 0; step < Steps; ++step)
      backward = backward | ((backward & joined_[step]) >> distances_[step]);
    return onward(seeds) | backward;
  }

  // Of some cells, the first in each segment.
  HWY_INLINE Cells firsts(Cells cells) const {
    return less(cells, (onward(cells) << distances_[0]) & joined_[0]);
  }
  // Of some cells, those that are a whole segment.
  HWY_INLINE Cells single(Cells cells) const {
    return less(cells, joined_[0] | (joined_[0] >> distances_[0]));
  }

 private:
  HWY_INLINE Cells onward(Cells seeds) const {
    for (int step = 0; step < Steps; ++step)
      seeds = seeds | ((seeds << distances_[step]) & joined_[step]);
    return seeds;
  }

  Cells distances_[Steps];
  Cells joined_[Steps];  // Those with 2^step more cells of their segment before them.
};

template <int Steps>
class Matcher {
 public:
  HWY_INLINE Matcher(Shape shape, Cells passable, Cells holes, Cells first_col)
      : rows_(less(passable & hn::ShiftLeft<1>(passable), first_col), 1),
        cols_(shape.rows() > 1 ? passable & hn::ShiftLeftSame(passable, shape.cols())
                               : hn::Zero(Tag()),
              shape.cols()),
        usable_(less(passable, holes)) {}

  // A best placement.
  HWY_INLINE Cells match() {
    // Some best placement uses a cell that is a whole segment, and its other segment is then done.
    const Cells in_rows = cols_.firsts(rows_.single(usable_));
    usable_ = less(usable_, cols_.through(in_rows));
    const Cells in_cols = rows_.firsts(cols_.single(usable_));
    usable_ = less(usable_, rows_.through(in_cols));
    for (Cells free = usable_;;) {
      const Cells taken = cols_.firsts(rows_.firsts(free));
      placed_ = placed_ | taken;
      free = less(free, rows_.through(taken) | cols_.through(taken));
      if (are_empty(free)) break;
    }
    while (augment()) continue;
    return in_rows | in_cols | placed_;
  }

 private:
  // Each layer after the first meets a new blockhouse, of at most 32.
  static constexpr int kMaxLayers = 33;

  // Searches from the empty row segments, layer by layer, and flips one path in each board that
  // has one. False if none has.
  HWY_INLINE bool augment() {
    Cells layers[kMaxLayers];
    Cells goal = less(usable_, cols_.through(placed_));
    layers[0] = less(usable_, rows_.through(placed_));
    Cells unseen = hn::IfThenZeroElse(goal == hn::Zero(Tag()), placed_);
    Cells found = layers[0] & goal;
    int depth = 0;
    for (;;) {
      const Cells met =
          hn::IfThenElseZero(found == hn::Zero(Tag()), cols_.through(layers[depth]) & unseen);
      if (are_empty(met)) break;
      unseen = less(unseen, met);
      layers[++depth] = rows_.through(met) & usable_;
      found = found | (layers[depth] & goal);
    }
    if (are_empty(found)) return false;
    // A row moves its blockhouse to the goal, and the column that it leaves becomes the next goal.
    for (; depth > 0; --depth) {
      const Cells entered = lowest(layers[depth] & goal);
      const Cells left = rows_.through(entered) & placed_;
      placed_ = placed_ ^ left ^ entered;
      goal = hn::IfThenElse(entered == hn::Zero(Tag()), goal, cols_.through(left));
    }
    placed_ = placed_ | lowest(layers[0] & goal);
    return true;
  }

  Segments<Steps> rows_;
  Segments<Steps> cols_;
  Cells usable_;
  Cells placed_ = hn::Zero(Tag());
};

HWY_INLINE Cells load(const std::uint64_t* masks, std::size_t count) {
  if (count == kBoards) return hn::LoadU(Tag(), masks);
  std::uint64_t words[kBoards] = {};
  std::copy_n(masks, count, words);
  return hn::LoadU(Tag(), words);
}

template <int Steps>
void match_all(Shape shape, std::uint64_t first, const std::uint64_t* walls,
               const std::uint64_t* holes, std::span<std::uint8_t> answers) {
  const std::uint64_t all = last_index(shape);
  const Cells first_col = hn::Set(Tag(), all / last_index(Shape(1, shape.cols())));
  for (std::size_t done = 0; done < answers.size(); done += kBoards) {
    const std::size_t count = std::min(kBoards, answers.size() - done);
    const Cells blocked =
        walls == nullptr ? hn::Iota(Tag(), first + done) : load(walls + done, count);
    Matcher<Steps> matcher(shape, less(hn::Set(Tag(), all), blocked),
                           holes == nullptr ? hn::Zero(Tag()) : load(holes + done, count),
                           first_col);
    std::uint64_t words[kBoards];
    hn::StoreU(matcher.match(), Tag(), words);
    for (std::size_t i = 0; i < count; ++i)
      answers[done + i] = static_cast<std::uint8_t>(hwy::PopCount(words[i]));
  }
}

void match_any_shape(Shape shape, std::uint64_t first, const std::uint64_t* walls,
                     const std::uint64_t* holes, std::span<std::uint8_t> answers) {
  const int longest = shape.long_side();
  if (longest <= 4) return match_all<2>(shape, first, walls, holes, answers);
  if (longest <= 8) return match_all<3>(shape, first, walls, holes, answers);
  match_all<6>(shape, first, walls, holes, answers);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(match_any_shape);

void match_words(Shape shape, std::uint64_t first, const std::uint64_t* walls,
                 const std::uint64_t* holes, std::span<std::uint8_t> answers) {
  HWY_DYNAMIC_DISPATCH(match_any_shape)(shape, first, walls, holes, answers);
}

}  // namespace firenet
#endif
