// The index of a board has a digit for each cell, with cell 0 lowest: 0 if it is open, 1 for a wall
// and 2 for a hole. Layouts have no holes, and count in base 2. Boards with holes count in base 3.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <firenet/solver.hpp>

namespace firenet {

// Some consecutive cells, with a bit for each.
struct CellBits {
  std::uint64_t walls;
  std::uint64_t holes;
};

class Radix {
 public:
  constexpr explicit Radix(bool with_holes) : with_holes_(with_holes) {}

  constexpr bool with_holes() const { return with_holes_; }
  constexpr int base() const { return with_holes_ ? 3 : 2; }
  // Those of a board whose index fits a word.
  constexpr int most_cells() const { return with_holes_ ? kMaxCellsWithHoles : kMaxLayoutCells; }
  // Throws LimitError if the shape has more cells than that.
  std::uint64_t last_index(Shape shape) const;

  // The ways to fill that many cells.
  constexpr std::uint64_t fillings(int cells) const {
    return with_holes_ ? kPowersOfThree[cells] : std::uint64_t{1} << cells;
  }
  // The most cells that have at most that many fillings.
  constexpr int cells_within(std::uint64_t count) const {
    if (!with_holes_) return static_cast<int>(std::bit_width(count)) - 1;
    int cells = 0;
    for (; count >= 3; count /= 3) ++cells;
    return cells;
  }
  // The largest power of the base up to `count`. Runs are fastest in blocks of such a size.
  constexpr std::uint64_t block_within(std::uint64_t count) const {
    return fillings(cells_within(count));
  }

  // The index without its first cells, and the index of those alone.
  constexpr std::uint64_t above(std::uint64_t index, int cells) const {
    return with_holes_ ? index / fillings(cells) : index >> cells;
  }
  constexpr std::uint64_t below(std::uint64_t index, int cells) const {
    return with_holes_ ? index % fillings(cells) : index & (fillings(cells) - 1);
  }

  CellBits cells_of(std::uint64_t index) const {
    if (!with_holes_) return {index, 0};
    CellBits cells{};
    for (int first = 0; index != 0; first += 8, index /= kPowersOfThree[8]) {
      const auto [walls, holes] = kCellsOfDigits[index % kPowersOfThree[8]];
      cells.walls |= std::uint64_t{walls} << first;
      cells.holes |= std::uint64_t{holes} << first;
    }
    return cells;
  }
  std::uint64_t index_of(CellBits cells) const {
    if (!with_holes_) return cells.walls;
    std::uint64_t index = 0;
    for (int first = 0; (cells.walls | cells.holes) >> first != 0; first += 8)
      index += index_of_eight({cells.walls >> first, cells.holes >> first}) * fillings(first);
    return index;
  }
  // The same for the first eight cells alone.
  std::uint32_t index_of_eight(CellBits cells) const {
    if (!with_holes_) return cells.walls % 256;
    return kDigitsOfBits[cells.walls % 256] + 2U * kDigitsOfBits[cells.holes % 256];
  }

 private:
  static constexpr auto kPowersOfThree = [] {
    std::array<std::uint64_t, kMaxCellsWithHoles + 1> powers = {1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 3 * powers[i - 1];
    return powers;
  }();
  // Eight cells in base 3, to and from their bits.
  static const std::array<std::array<std::uint8_t, 2>, kPowersOfThree[8]> kCellsOfDigits;
  static const std::array<std::uint16_t, 256> kDigitsOfBits;

  bool with_holes_;
};

inline constexpr Radix kLayouts(false);
inline constexpr Radix kWithHoles(true);

// The start of a run: of boards whose indices follow each other.
struct RunStart {
  Shape shape;
  Radix radix;
  std::uint64_t first;
};

// By the solver's call for that kind of run.
inline void solve_run(const Solver& solver, const RunStart& run, std::span<std::uint8_t> answers) {
  if (run.radix.with_holes()) return solver.solve_run_with_holes(run.shape, run.first, answers);
  solver.solve_run(Layout(run.shape, run.first), answers);
}

}  // namespace firenet
