#pragma once

#include <optional>

#include <gmpxx.h>

#include <firenet/shape.hpp>

namespace firenet {

// How many layouts a shape has: in all, or with that many walls.
inline mpz_class count_layouts(Shape shape, std::optional<int> walls = std::nullopt) {
  if (!walls) return mpz_class(1) << shape.cells();
  mpz_class count;
  mpz_bin_uiui(count.get_mpz_t(), shape.cells(), *walls);
  return count;
}

}  // namespace firenet
