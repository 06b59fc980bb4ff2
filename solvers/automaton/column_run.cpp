// The boards of a block differ in the first cells of their top two rows. Read from the last column
// to the first, they form a tree. Few states occur, and two subtrees that start in the same state
// differ by a constant, so most answers are copies of earlier ones.
#include "automaton/column_run.hpp"

#include <algorithm>
#include <array>

namespace firenet {
namespace {

constexpr std::size_t kLargestBlock = 1 << 16;
constexpr int kMemoBits = 12;

template <bool WithHoles>
class BlockFiller {
 public:
  // The boards of the block differ in that many cells.
  BlockFiller(std::span<const Transition> transitions, const RunStart& run, int cells,
              std::uint8_t* answers)
      : transitions_(transitions.data()),
        lines_(kRadix.fillings(run.shape.rows())),
        top_cells_(std::min(cells, run.shape.cols())),
        second_cells_(cells - top_cells_),
        stride_(kRadix.fillings(top_cells_)),
        memo_bits_(std::clamp(kLayouts.cells_within(kRadix.fillings(cells)), 1, kMemoBits)),
        answers_(answers) {
    const ColumnReader columns(run.shape);
    const auto [walls, holes] = kRadix.cells_of(run.first);
    for (int col = 0; col < run.shape.cols(); ++col)
      columns_[col] = kRadix.index_of_eight({columns.of(walls, col), columns.of(holes, col)});
    std::fill_n(memo_.begin(), 1 << memo_bits_, Subtree{});
    Transition sum = 0;
    for (int col = run.shape.cols() - 1; col >= top_cells_; --col) sum = step(sum, columns_[col]);
    fill<kRadix.cells_within(kLargestBlock)>(sum, 0);
  }

 private:
  static constexpr Radix kRadix = Radix(WithHoles);
  static constexpr int kBase = kRadix.base();

  struct Subtree {
    std::uint32_t key;  // Its state and its columns, of which it has some.
    std::uint16_t offset;
    std::uint8_t count;
  };

  // A sum is the state, and as its gain the count so far.
  Transition step(Transition sum, std::uint32_t column) const {
    return transitions_[next_state(sum) * lines_ + column] + gain(sum);
  }

  // Answers the boards that go on from `sum` in their first Cols columns. Their answers are a
  // rectangle: a line for each filling of the second row, and in it a byte for each of the top row.
  template <int Cols>
  void fill(Transition sum, std::size_t offset) {
    if constexpr (Cols == 0) {
      answers_[offset] = gain(sum);
    } else {
      if (Cols > top_cells_) return fill<Cols - 1>(sum, offset);
      if (Cols > 1 && copy_if_known<Cols>(sum, offset)) return;
      constexpr int kCol = Cols - 1;
      constexpr std::size_t kPart = kRadix.fillings(kCol);
      for (int second = 0; second < (kCol < second_cells_ ? kBase : 1); ++second) {
        const std::size_t line = offset + second * kPart * stride_;
        for (int top = 0; top < kBase; ++top)
          fill<kCol>(step(sum, columns_[kCol] + second * kBase + top), line + top * kPart);
      }
    }
  }

  template <int Cols>
  [[gnu::always_inline]] bool copy_if_known(Transition sum, std::size_t offset) {
    const std::uint32_t key = next_state(sum) * 32 + Cols;
    Subtree& known = memo_[key * 0x9e3779b1 >> (32 - memo_bits_)];
    if (known.key != key) {
      known = {key, static_cast<std::uint16_t>(offset), gain(sum)};
      return false;
    }
    const auto more = static_cast<std::uint8_t>(gain(sum) - known.count);
    const std::uint8_t* from = answers_ + known.offset;
    std::uint8_t* to = answers_ + offset;
    for (std::size_t lines = kRadix.fillings(std::min(Cols, second_cells_)); lines > 0;
         --lines, from += stride_, to += stride_) {
      add_line<kRadix.fillings(Cols)>(from, more, to);
    }
    return true;
  }

  template <std::size_t Size>
  [[gnu::always_inline]] static void add_line(const std::uint8_t* __restrict from,
                                              std::uint8_t more, std::uint8_t* __restrict to) {
    for (std::size_t i = 0; i < Size; ++i) to[i] = static_cast<std::uint8_t>(from[i] + more);
  }

  const Transition* transitions_;
  std::size_t lines_;  // The ways to fill a column.
  int top_cells_;
  int second_cells_;
  std::size_t stride_;  // Between the lines of a rectangle.
  int memo_bits_;
  std::uint8_t* answers_;
  std::array<std::uint32_t, kMaxLayoutCells> columns_;  // Of the first board.
  std::array<Subtree, 1 << kMemoBits> memo_;            // A newer subtree replaces an older.
};

}  // namespace

std::size_t answer_start_by_cols(std::span<const Transition> transitions, const RunStart& run,
                                 std::span<std::uint8_t> answers) {
  int cells = std::min(run.radix.cells_within(std::min(answers.size(), kLargestBlock)),
                       2 * run.shape.cols());
  while (run.radix.below(run.first, cells) != 0) --cells;
  if (run.radix.with_holes()) {
    const BlockFiller<true> filler(transitions, run, cells, answers.data());
  } else {
    const BlockFiller<false> filler(transitions, run, cells, answers.data());
  }
  return run.radix.fillings(cells);
}

}  // namespace firenet
