#include "generate/random_board.hpp"

#include <bit>
#include <cmath>

#include "support/random.hpp"

namespace firenet {
namespace {

constexpr int kPlaces = 32;

// The walls of 64 cells at once. From the last binary place of the density to the first, a 1 makes
// half of the open cells walls, and a 0 makes half of the walls open.
std::uint64_t random_walls(std::uint64_t scaled_density, std::uint64_t key, std::uint64_t word) {
  if (scaled_density >> kPlaces != 0) return ~std::uint64_t{0};
  std::uint64_t walls = 0;
  for (int bit = std::countr_zero(scaled_density); bit < kPlaces; ++bit) {
    const std::uint64_t counter = word * kPlaces + (kPlaces - 1 - bit);
    const std::uint64_t coins = counter == 0 ? key : random_word(key, counter);
    walls = ((scaled_density >> bit) & 1) != 0 ? walls | coins : walls & coins;
  }
  return walls;
}

}  // namespace

Board random_board(Shape shape, double density, std::uint64_t seed, std::uint64_t number) {
  const std::uint64_t scaled_density = std::llround(std::ldexp(density, kPlaces));
  const std::uint64_t key = random_word(seed, number);
  std::vector<Cell> cells(shape.cells());
  std::uint64_t walls = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell, walls >>= 1) {
    if (cell % 64 == 0) walls = random_walls(scaled_density, key, cell / 64);
    cells[cell] = (walls & 1) != 0 ? Cell::wall : Cell::open;
  }
  return {shape, std::move(cells)};
}

}  // namespace firenet
