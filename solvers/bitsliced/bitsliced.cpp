// bitsliced: augmenting-path matching on hundreds of layouts at once, one in each bit of a vector.
//
// In a run, each lane takes a group of 64 layouts that differ only in their first six cells. It is
// solved with walls there, and then those cells are opened in every combination, last cell first.
// Such a cell still has walls above it and to its left, so it joins no segments: it adds one edge,
// and one search settles the new answer.
//
// Cost: one search, of a few boolean operations a cell and a layer, for each vector of a run.
// Tested against every other solver on all layouts up to 4x4, against automaton on all of 6x6, and
// on every vector target.
#include <algorithm>
#include <memory>
#include <numeric>

#include "core/batch.hpp"
#include "core/builtin.hpp"
#include "core/masks.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bitsliced/bitsliced.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bitsliced/search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

constexpr int kGroupCells = 6;
constexpr std::size_t kGroup = std::size_t{1} << kGroupCells;

template <int Side, bool Holes = false>
class Slices {
 public:
  explicit Slices(Shape shape) : search_(shape) {}

  // Answers up to kLanes layouts, of which index_of(i) gives the indices.
  template <class IndexOf>
  void answer_layouts(IndexOf index_of, std::span<std::uint8_t> answers) {
    Placement& best = placements_[kGroupCells];
    solve_from_nothing(index_of, answers.size(), best);
    alignas(64) std::uint64_t words[kCountBits][kWords];
    for (int bit = 0; bit < kCountBits; ++bit)
      hn::Store(best.count.bits[bit], WordTag(), words[bit]);
    std::uint8_t bytes[kLanes];
    for (std::size_t i = 0; i < kWords; ++i) {
      spread_to_bytes([&](int bit) HWY_ATTR { return words[bit][i]; }, bytes + 64 * i);
    }
    std::copy_n(bytes, answers.size(), answers.begin());
  }

  // Answers up to kLanes boards with holes.
  void answer_masks(const std::uint64_t* walls, const std::uint64_t* holes,
                    std::span<std::uint8_t> answers) {
    leave_out([&](std::size_t i) HWY_ATTR { return walls[i]; }, answers.size(), search_.no_wall);
    answer_layouts([&](std::size_t i) HWY_ATTR { return walls[i] | holes[i]; }, answers);
  }

  // Answers up to kLanes whole groups, from the start of one.
  void answer_groups(std::uint64_t first, std::span<std::uint8_t> answers) {
    const std::size_t groups = answers.size() / kGroup;
    solve_from_nothing([&](std::size_t lane)
                           HWY_ATTR { return first + lane * kGroup + kGroup - 1; },
                       groups, placements_[kGroupCells]);
    open_cells_before(kGroupCells, kGroup - 1);
    for (BitMatrix& matrix : counts_) matrix.transpose();
    for (std::size_t lane = 0; lane < groups; ++lane) {
      spread_to_bytes([&](int bit) HWY_ATTR { return counts_[bit].word(lane); },
                      &answers[lane * kGroup]);
    }
  }

 private:
  struct Placement {
    HWY_INLINE Placement() {}  // NOLINT(modernize-use-equals-default): see Counter.

    Cells cells;
    Counter count;
  };

  // In each of the first lanes, all cells but those of its mask.
  template <class MaskOf>
  void leave_out(MaskOf mask_of, std::size_t lanes, Cells& cells) const {
    BitMatrix matrix;
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      matrix.word(lane) = lane < lanes ? ~mask_of(lane) : 0;
    matrix.transpose();
    for (int cell = 0; cell < search_.cells(); ++cell) cells[cell] = matrix.row(cell);
  }

  template <class IndexOf>
  void solve_from_nothing(IndexOf index_of, std::size_t layouts, Placement& best) {
    leave_out(index_of, layouts, search_.open);
    best.count.clear();
    search_.place_greedily(best.cells, best.count);
    for (Lanes gain; any(gain = search_.find_paths(best.cells));) {
      best.count.increment(gain);
      search_.flip_paths(best.cells);
    }
  }

  // Records the member of each group that has these walls, whose best placement is
  // placements_[end], and then every member that also has open cells before `end`.
  void open_cells_before(int end, std::size_t walls) {
    const Placement& parent = placements_[end];
    for (int bit = 0; bit < kCountBits; ++bit) counts_[bit].set_row(walls, parent.count.bits[bit]);
    for (int cell = 0; cell < end; ++cell) {
      Placement& child = placements_[cell];
      search_.open[cell] = hn::Not(no_lanes());
      child.count = parent.count;
      child.count.increment(search_.find_paths(parent.cells));
      if (cell > 0) {  // Nothing is opened after cell 0, so its count is enough.
        for (int i = 0; i < search_.cells(); ++i) child.cells[i] = parent.cells[i];
        search_.flip_paths(child.cells);
      }
      open_cells_before(cell, walls ^ (std::size_t{1} << cell));
      search_.open[cell] = no_lanes();
    }
  }

  Search<Side, Holes> search_;
  Placement placements_[kGroupCells + 1];
  BitMatrix counts_[kCountBits];  // Row i of matrix b: bit b of the answer of member i.
};

template <int Side>
void answer_in_batches(Shape shape, std::uint64_t first, const std::uint64_t* indices,
                       std::span<std::uint8_t> answers) {
  // With fewer groups than this, most lanes would idle through all 64 searches.
  constexpr std::size_t kFewestGroups = kLanes / 8;
  const auto batch = std::make_unique<Slices<Side>>(shape);
  for (std::size_t done = 0, size = 0; done < answers.size(); done += size) {
    const std::size_t left = answers.size() - done;
    const std::uint64_t index = first + done;
    size = std::min(left, kLanes);
    if (indices != nullptr) {
      batch->answer_layouts([&](std::size_t i) HWY_ATTR { return indices[done + i]; },
                            answers.subspan(done, size));
    } else if (index % kGroup == 0 && left / kGroup >= kFewestGroups) {
      size = std::min(left / kGroup, kLanes) * kGroup;
      batch->answer_groups(index, answers.subspan(done, size));
    } else {
      size = std::min(size, kLanes - index % kGroup);  // Ends at the start of a group.
      batch->answer_layouts([&](std::size_t i) HWY_ATTR { return index + i; },
                            answers.subspan(done, size));
    }
  }
}

// Answers the layouts in `indices`, or the run from `first` if that is null.
void answer_layouts(Shape shape, std::uint64_t first, const std::uint64_t* indices,
                    std::span<std::uint8_t> answers) {
  if (shape == Shape(6, 6)) return answer_in_batches<6>(shape, first, indices, answers);
  answer_in_batches<0>(shape, first, indices, answers);
}

void answer_with_holes(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                       std::span<std::uint8_t> answers) {
  const auto batch = std::make_unique<Slices<0, true>>(shape);
  for (std::size_t done = 0; done < answers.size(); done += kLanes)
    batch->answer_masks(walls + done, holes + done,
                        answers.subspan(done, std::min(kLanes, answers.size() - done)));
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(answer_layouts);
HWY_EXPORT(answer_with_holes);

class Bitsliced final : public Solver {
 public:
  Bitsliced()
      : Solver("bitsliced", "Augmenting paths on one layout in each bit of a vector",
               {.cells = kMaxLayoutCells}) {}

 private:
  int answer(const Board& board) const override {
    std::uint64_t walls = 0;
    std::uint64_t holes = 0;
    pack(board.cells(), Cell::wall, &walls);
    pack(board.cells(), Cell::hole, &holes);
    std::uint8_t result = 0;
    answer_masks(board.shape(), {&walls, 1}, {&holes, 1}, {&result, 1});
    return result;
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    HWY_DYNAMIC_DISPATCH(answer_layouts)(first.shape(), first.index(), nullptr, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    HWY_DYNAMIC_DISPATCH(answer_layouts)(shape, 0, indices.data(), answers);
  }

  void answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                    std::span<const std::uint64_t> holes,
                    std::span<std::uint8_t> answers) const override {
    HWY_DYNAMIC_DISPATCH(answer_with_holes)(shape, walls.data(), holes.data(), answers);
  }

  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override {
    answer_packed(*this, boards, answers, [](const Workload&, std::size_t) { return true; });
  }
};

template const Solver* builtin<Bitsliced>();

}  // namespace firenet
#endif
