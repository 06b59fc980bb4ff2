// Boards to and from masks, eight cells at a time.
#pragma once

#include <array>
#include <cstring>

#include <firenet/solver.hpp>

namespace firenet {

// Throws LimitError if the shape has more than kMaxLayoutCells cells.
void require_layouts(Shape shape);

inline constexpr std::uint64_t kLowBitOfBytes = 0x0101010101010101;

// The lowest bit of each byte, as one byte; and back.
constexpr std::uint64_t gather_bits(std::uint64_t bytes) {
  return (bytes & kLowBitOfBytes) * 0x0102040810204080 >> 56;
}
constexpr std::uint64_t spread_bits(std::uint64_t bits) {
  const std::uint64_t one_in_each = (bits & 0xff) * kLowBitOfBytes & 0x8040201008040201;
  return (one_in_each + 0x7f * kLowBitOfBytes) >> 7 & kLowBitOfBytes;
}

// A byte for each of the eight cells from `at` on. Those past the end are 0.
inline std::uint64_t load_cells(std::span<const Cell> cells, std::size_t at) {
  std::uint64_t bytes = 0;
  if (at + 8 <= cells.size()) {
    std::memcpy(&bytes, &cells[at], 8);
  } else {
    std::memcpy(&bytes, &cells[at], cells.size() - at);
  }
  return bytes;
}

// The mask of the walls, or of the holes, of some cells.
inline void pack(std::span<const Cell> cells, Cell kind, std::uint64_t* mask) {
  std::fill_n(mask, (cells.size() + 63) / 64, 0);
  for (std::size_t at = 0; at < cells.size(); at += 8) {
    const std::uint64_t bytes = load_cells(cells, at);
    mask[at / 64] |= gather_bits(kind == Cell::hole ? bytes >> 1 : bytes) << (at % 64);
  }
}

// Reuses the memory of the board.
inline void unpack(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                   Board& board) {
  std::array<Cell, kMaxMaskCells> cells;
  for (int at = 0; at < shape.cells(); at += 8) {
    const std::uint64_t bytes =
        spread_bits(walls[at / 64] >> (at % 64)) | spread_bits(holes[at / 64] >> (at % 64)) << 1;
    std::memcpy(&cells[at], &bytes, 8);
  }
  board.assign(shape, std::span(cells).first(shape.cells()));
}

}  // namespace firenet
