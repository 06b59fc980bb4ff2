#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <firenet/shape.hpp>

namespace firenet {

// The turns and reflections that map a shape of layouts onto itself: 8 for a square, and
// otherwise 4.
class Symmetries {
 public:
  explicit Symmetries(Shape shape);

  // Whether no image of this layout has a lower index.
  bool is_lowest(std::uint64_t index) const;

 private:
  // Where the walls of each byte of an index go.
  using Images = std::array<std::array<std::uint64_t, 256>, 8>;

  int bytes_;
  std::vector<Images> symmetries_;  // All but the identity.
};

}  // namespace firenet
