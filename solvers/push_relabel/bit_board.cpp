#include "push_relabel/bit_board.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace firenet {
namespace {

constexpr std::uint64_t kLowBits = 0x0101010101010101;

// The lowest bit of each of eight bytes, gathered into one.
constexpr std::uint64_t gather(std::uint64_t bytes) {
  return ((bytes & kLowBits) * 0x0102040810204080) >> 56;
}

// In the sum of the passable cells and the seeds, a seed starts a carry that runs to the next wall.
constexpr std::uint64_t carry_along(std::uint64_t passable, std::uint64_t seeds,
                                    std::uint64_t& carry) {
  const std::uint64_t sum = passable + seeds;
  const std::uint64_t reached = ((sum + carry) ^ passable ^ seeds) & passable;
  // Only the last two operations wait for the word before.
  carry = std::uint64_t{sum < passable} | (carry & std::uint64_t{sum == ~std::uint64_t{0}});
  return reached;
}

}  // namespace

BitBoard::BitBoard(const Board& board, std::pmr::memory_resource* memory)
    : words_in_row_(board.cols() / 64 + 1),
      open_(words_in_row_ * board.rows(), memory),
      passable_(open_.size(), memory),
      reversed_passable_(open_.size(), memory) {
  static_assert(static_cast<int>(Cell::wall) == 1 && static_cast<int>(Cell::hole) == 2 &&
                std::endian::native == std::endian::little);
  const std::size_t cols = board.cols();
  for (std::size_t i = 0, row = 0, col = 0; i < open_.size(); ++i, col += 64) {
    if (col > cols) {
      col = 0;
      ++row;
    }
    const Cell* cells = board.cells().data() + row * cols + col;
    std::array<std::uint64_t, 8> bytes;
    if (col + 64 <= cols) {
      std::memcpy(bytes.data(), cells, 64);
    } else {
      bytes.fill(kLowBits);
      std::memcpy(bytes.data(), cells, cols - col);
    }
    std::uint64_t walls = 0;
    std::uint64_t holes = 0;
    for (std::size_t k = 0; k < 8; ++k) {
      walls |= gather(bytes[k]) << (8 * k);
      holes |= gather(bytes[k] >> 1) << (8 * k);
    }
    passable_[i] = ~walls;
    open_[i] = ~walls & ~holes;
  }
  reverse_each(passable_, reversed_passable_.data());
}

void BitBoard::mark_after(Along along, const Bits& seeds, Bits& marked) const {
  if (along == Along::rows) {
    std::uint64_t carry = 0;
    for (std::size_t i = 0; i < seeds.size(); ++i) {
      marked[i] = carry_along(passable_[i], seeds[i], carry);
    }
    return;
  }
  std::fill_n(marked.begin(), words_in_row_, 0);
  for (std::size_t above = 0, i = words_in_row_; i < seeds.size(); ++above, ++i) {
    marked[i] = (marked[above] | seeds[above]) & passable_[i];
  }
}

void BitBoard::mark_before(Along along, const Bits& seeds, Bits& marked) const {
  if (along == Along::rows) {
    std::uint64_t carry = 0;
    reverse_each(seeds, marked.data());
    for (std::size_t i = seeds.size(); i-- > 0;) {
      marked[i] = carry_along(reversed_passable_[i], marked[i], carry);
    }
    return reverse_each(marked, marked.data());
  }
  std::fill_n(marked.rbegin(), words_in_row_, 0);
  for (std::size_t below = seeds.size(), i = below - words_in_row_; i-- > 0;) {
    --below;
    marked[i] = (marked[below] | seeds[below]) & passable_[i];
  }
}

void BitBoard::mark_firsts(Along along, const Bits& cells, Bits& firsts) const {
  mark_after(along, cells, firsts);
  for (std::size_t i = 0; i < cells.size(); ++i) firsts[i] = cells[i] & ~firsts[i];
}

void BitBoard::place_greedily(const Bits& cells, Bits& placed) const {
  Bits taken_cols(words_in_row_, cells.get_allocator());
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < cells.size();) {
    for (std::uint64_t& taken : taken_cols) {
      const std::uint64_t free = cells[i] & ~taken;
      placed[i] = free & ~carry_along(passable_[i], free, carry);
      taken = (taken | placed[i]) & passable_[i];
      ++i;
    }
  }
}

}  // namespace firenet
