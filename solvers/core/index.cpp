#include "core/index.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

namespace firenet {

constinit const std::array<std::array<std::uint8_t, 2>, Radix::kPowersOfThree[8]>
    Radix::kCellsOfDigits = [] {
      std::array<std::array<std::uint8_t, 2>, kPowersOfThree[8]> cells = {};
      for (std::size_t index = 1; index < cells.size(); ++index) {
        for (const std::size_t kind : {0, 1})
          cells[index][kind] =
              static_cast<std::uint8_t>(2 * cells[index / 3][kind] + (index % 3 == kind + 1));
      }
      return cells;
    }();

constinit const std::array<std::uint16_t, 256> Radix::kDigitsOfBits = [] {
  std::array<std::uint16_t, 256> digits = {};
  for (std::size_t bits = 1; bits < digits.size(); ++bits)
    digits[bits] = static_cast<std::uint16_t>(3 * std::size_t{digits[bits / 2]} + bits % 2);
  return digits;
}();

std::uint64_t Radix::last_index(Shape shape) const {
  if (!with_holes_) return firenet::last_index(shape);
  if (shape.cells() > kMaxCellsWithHoles) {
    throw LimitError(fmt::format("{} has {} cells, and an index with holes has at most {}",
                                 to_string(shape), shape.cells(), kMaxCellsWithHoles));
  }
  return fillings(shape.cells()) - 1;
}

}  // namespace firenet
