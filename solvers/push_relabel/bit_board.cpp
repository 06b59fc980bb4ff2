#include "push_relabel/bit_board.hpp"

#include <algorithm>
#include <bit>

#include "core/masks.hpp"

namespace firenet {
namespace {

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
    const std::span<const Cell> rest = board.cells().subspan(row * cols + col);
    const std::size_t count = std::min<std::size_t>(cols - col, 64);
    std::uint64_t walls = count < 64 ? ~std::uint64_t{0} << count : 0;
    std::uint64_t holes = 0;
    // Eight cells at a time. Any that belong to the next row are walls here already.
    for (std::size_t at = 0; at < count; at += 8) {
      const std::uint64_t bytes = load_cells(rest, at);
      walls |= gather_bits(bytes) << at;
      holes |= gather_bits(bytes >> 1) << at;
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
