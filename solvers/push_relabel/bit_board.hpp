#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include <firenet/board.hpp>

#include "push_relabel/words.hpp"

namespace firenet {

// A set of cells, 64 in a word. Each row starts a word, and ends with at least one bit that counts
// as a wall, so a carry can run along the whole array and never leave its row.
using Bits = std::pmr::vector<std::uint64_t>;

template <class Visit>
void for_each_bit(std::uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

enum class Along { rows, cols };

// The segments of a board, for work on all of them at once.
class BitBoard {
 public:
  BitBoard(const Board& board, std::pmr::memory_resource* memory);

  std::size_t words_in_row() const { return words_in_row_; }
  Bits no_cells() const { return Bits(passable_.size(), passable_.get_allocator()); }
  Bits open_cells() const { return {open_, open_.get_allocator()}; }

  // Marks the cells that come after a seed in their segment, or before one. No seed is a wall.
  void mark_after(Along along, const Bits& seeds, Bits& marked) const;
  void mark_before(Along along, const Bits& seeds, Bits& marked) const;
  // Of some cells, those that are the first in their segment.
  void mark_firsts(Along along, const Bits& cells, Bits& firsts) const;
  // A legal placement on some cells, which takes each that it can in reading order.
  void place_greedily(const Bits& cells, Bits& placed) const;

 private:
  std::size_t words_in_row_;
  Bits open_;
  Bits passable_;           // Open cells and holes.
  Bits reversed_passable_;  // Word by word, since carries run only towards the high bit.
};

}  // namespace firenet
