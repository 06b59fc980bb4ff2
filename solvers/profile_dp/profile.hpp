// The recurrence of `profile-dp`. The proof checks the automaton against this very code.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/index.hpp"

namespace firenet {

// For each set S of columns, the most blockhouses in the part of the board read so far, if only the
// current segments of the columns in S may be taken. Columns past a board's width never matter.
template <int Width>
class Profile {
 public:
  static_assert(Width >= 4 && std::endian::native == std::endian::little, "16 sets fill a vector");
  static constexpr int kSets = 1 << Width;

  int operator[](int set) const { return reinterpret_cast<const std::uint8_t*>(blocks_)[set]; }
  int best() const { return (*this)[kSets - 1]; }

  // A blockhouse here is the only one of its row segment, and needs its column free until now.
  void read_open_cell(const Profile& before_segment, int col) {
    for (int i = 0; i < kBlocks; ++i) {
      const Block placed = before_segment.from_without(i, col, Block{} + 1);
      blocks_[i] = blocks_[i] > placed ? blocks_[i] : placed;
    }
  }

  // Whatever stood above a wall, the column is free below it.
  void read_wall(int col) {
    for (int i = 0; i < kBlocks; ++i) blocks_[i] = from_with(i, col);
  }

  // Takes out, and returns, what every set has. The rest is at most Width, and so fits a byte.
  int take_common() {
    const auto common = static_cast<std::uint8_t>((*this)[0]);
    for (Block& block : blocks_) block -= common;
    return common;
  }

  // Reads the row that starts at bit `first` of the cells.
  void read_row(CellBits cells, int first, int width) {
    Profile before_segment = *this;
    for (int col = 0; col < width; ++col) {
      if ((cells.walls >> (first + col) & 1) != 0) {
        read_wall(col);
        before_segment = *this;
      } else if ((cells.holes >> (first + col) & 1) == 0) {
        read_open_cell(before_segment, col);
      }
    }
  }

 private:
  // The first three columns choose a byte within a word, the fourth a word within a block.
  using Block [[gnu::vector_size(16)]] = std::uint8_t;
  using Words [[gnu::vector_size(16)]] = std::uint64_t;
  static constexpr int kBlocks = kSets / 16;
  static constexpr std::array<std::uint64_t, 3> kBytesWith = {
      0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};

  static constexpr int block_bit(int col) { return (1 << (col - 4)) % kBlocks; }

  // Block i, where each set with `col` has the value of the set without it and `more`, and the
  // others have 0.
  Block from_without(int i, int col, Block more) const {
    if (col > 3) return (i & block_bit(col)) != 0 ? blocks_[i ^ block_bit(col)] + more : Block{};
    const auto words = Words(blocks_[i] + more);
    return Block(col == 3 ? Words{0, words[0]} : (words << (8 << col)) & kBytesWith[col]);
  }

  // Block i, where each set has the value of the set with `col`.
  Block from_with(int i, int col) const {
    if (col > 3) return blocks_[i | block_bit(col)];
    const auto words = Words(blocks_[i]);
    if (col == 3) return Block(Words{words[1], words[1]});
    const Words with = words & kBytesWith[col];
    return Block(with | (with >> (8 << col)));
  }

  Block blocks_[kBlocks] = {};
};

// Calls work.operator()<Width>() with the smallest Width from 4 to Most that holds `width`.
template <int Most, int Width = 4, class Work>
auto with_profile_width(int width, Work work) {
  if constexpr (Width < Most) {
    if (width > Width) return with_profile_width<Most, Width + 1>(width, work);
  }
  return work.template operator()<Width>();
}

}  // namespace firenet
