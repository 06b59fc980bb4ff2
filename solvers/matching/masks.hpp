// The vector kernels of `matching`, which search on the bits of the boards themselves.
#pragma once

#include <cstdint>
#include <span>

#include <firenet/board.hpp>

namespace firenet {

// For up to 64 cells. The walls are those of the run from `first` if `walls` is null, and there are
// no holes if `holes` is.
void match_words(Shape shape, std::uint64_t first, const std::uint64_t* walls,
                 const std::uint64_t* holes, std::span<std::uint8_t> answers);

// For masks of any length, of boards that suit it (core/cost.hpp). Past kMaxMaskCells, it may give
// up on some.
inline constexpr int kGivenUp = -1;
void match_lines(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                 std::span<int> answers);

// For a board that suits it (core/cost.hpp). Returns kGivenUp if a path needs 64 layers.
int match_one_board(const Board& board);

}  // namespace firenet
