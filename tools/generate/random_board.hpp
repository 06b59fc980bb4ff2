#pragma once

#include <cstdint>

#include <firenet/board.hpp>

namespace firenet {

inline constexpr double kEvenDensity = 0.5;

// Board `number` of a seed, the same on every platform. Each cell is a wall with probability
// `density`, to 32 binary places. At kEvenDensity it is the layout that a sweep's sample draws.
Board random_board(Shape shape, double density, std::uint64_t seed, std::uint64_t number);

}  // namespace firenet
