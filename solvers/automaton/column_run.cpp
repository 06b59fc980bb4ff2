// The layouts of a block differ in the first cells of their top two rows. Read from the last column
// to the first, they form a tree. Few states occur, and two subtrees that start in the same state
// differ by a constant, so most answers are copies of earlier ones.
#include "automaton/column_run.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace firenet {
namespace {

constexpr int kMostBits = 16;
constexpr int kMemoBits = 12;

class BlockFiller {
 public:
  BlockFiller(std::span<const Transition> transitions, Shape shape, std::uint64_t first, int bits,
              std::uint8_t* answers)
      : transitions_(transitions.data()),
        width_(shape.rows()),
        top_cells_(std::min(bits, shape.cols())),
        second_cells_(bits - top_cells_),
        memo_bits_(std::clamp(bits, 1, kMemoBits)),
        answers_(answers) {
    const ColumnReader columns(shape);
    for (int col = 0; col < shape.cols(); ++col)
      walls_[col] = static_cast<std::uint8_t>(columns.walls(first, col));
    std::fill_n(memo_.begin(), 1 << memo_bits_, Subtree{});
    Transition sum = 0;
    for (int col = shape.cols() - 1; col >= top_cells_; --col) sum = step(sum, walls_[col]);
    fill<kMostBits>(sum, 0);
  }

 private:
  struct Subtree {
    std::uint32_t key;  // Its state and its columns, of which it has some.
    std::uint16_t offset;
    std::uint8_t count;
  };

  // A sum is the state, and as its gain the count so far.
  Transition step(Transition sum, std::uint32_t walls) const {
    return transitions_[(next_state(sum) << width_) + walls] + gain(sum);
  }

  // Answers the layouts that go on from `sum` in their first Cols columns. Their answers are a
  // rectangle: a line for each filling of the second row, and in it a byte for each of the top row.
  template <int Cols>
  void fill(Transition sum, std::size_t offset) {
    if constexpr (Cols == 0) {
      answers_[offset] = gain(sum);
    } else {
      if (Cols > top_cells_) return fill<Cols - 1>(sum, offset);
      if (Cols > 1 && copy_if_known<Cols>(sum, offset)) return;
      constexpr int kCol = Cols - 1;
      for (int second = 0; second <= (kCol < second_cells_ ? 1 : 0); ++second) {
        const std::size_t line = offset + (second << (top_cells_ + kCol));
        fill<kCol>(step(sum, walls_[kCol] | (second << 1)), line);
        fill<kCol>(step(sum, walls_[kCol] | (second << 1) | 1), line + (1 << kCol));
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
    const std::size_t stride = std::size_t{1} << top_cells_;
    for (int lines = 1 << std::min(Cols, second_cells_); lines > 0;
         --lines, from += stride, to += stride) {
      add_line<1 << Cols>(from, more, to);
    }
    return true;
  }

  template <int Size>
  [[gnu::always_inline]] static void add_line(const std::uint8_t* __restrict from,
                                              std::uint8_t more, std::uint8_t* __restrict to) {
    for (int i = 0; i < Size; ++i) to[i] = static_cast<std::uint8_t>(from[i] + more);
  }

  const Transition* transitions_;
  int width_;
  int top_cells_;
  int second_cells_;
  int memo_bits_;
  std::uint8_t* answers_;
  std::array<std::uint8_t, kMaxLayoutCells> walls_;  // Of each column of the first layout.
  std::array<Subtree, 1 << kMemoBits> memo_;         // A newer subtree replaces an older.
};

}  // namespace

std::size_t answer_start_by_cols(std::span<const Transition> transitions, Shape shape,
                                 std::uint64_t first, std::span<std::uint8_t> answers) {
  const int bits =
      std::min({std::countr_zero(first), static_cast<int>(std::bit_width(answers.size())) - 1,
                2 * shape.cols(), kMostBits});
  const BlockFiller filler(transitions, shape, first, bits, answers.data());
  return std::size_t{1} << bits;
}

}  // namespace firenet
