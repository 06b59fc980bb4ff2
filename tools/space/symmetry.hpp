#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <firenet/board.hpp>

namespace firenet {

// Whether no image of this board has a lower index, under the turns and reflections that map its
// shape onto itself: 8 for a square, and otherwise 4.
bool is_lowest(const Board& board);

// The same question for many layouts, by tables.
class Symmetries {
 public:
  explicit Symmetries(Shape shape);

  bool is_lowest(std::uint64_t index) const;

 private:
  // Where the walls of each byte of an index go.
  using Images = std::array<std::array<std::uint64_t, 256>, 8>;

  int bytes_;
  std::vector<Images> symmetries_;  // All but the identity.
};

}  // namespace firenet
