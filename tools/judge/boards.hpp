// The boards that a program is judged on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <firenet/sweep.hpp>

namespace firenet {

// Made on demand, on any thread.
struct Boards {
  std::uint64_t size;
  std::function<Board(std::uint64_t)> at;
  int most_cells;
};

// Every layout of the shapes, smallest first, or a sample of each. The shapes come in rising order.
// Throws LimitError if they are more than a program could be judged on.
Boards boards_of(const std::vector<Shape>& shapes, const std::optional<Sample>& sample);
// The list is not empty.
Boards boards_of(std::vector<Board> list);

// The order of is_smaller() on layouts, for boards of any size.
bool is_smaller(const Board& left, const Board& right);

}  // namespace firenet
