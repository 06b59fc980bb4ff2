#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/layout.hpp>

#include "core/masks.hpp"

namespace firenet {

void require_layouts(Shape shape) {
  if (shape.cells() > kMaxLayoutCells) {
    throw LimitError(fmt::format("{} has {} cells, and a layout has at most {}", to_string(shape),
                                 shape.cells(), kMaxLayoutCells));
  }
}

std::uint64_t last_index(Shape shape) {
  require_layouts(shape);
  return ~std::uint64_t{0} >> (kMaxLayoutCells - shape.cells());
}

Layout::Layout(Shape shape, std::uint64_t index) : shape_(shape), index_(index) {
  if (index > last_index(shape)) {
    throw InputError(fmt::format("index {} is outside the {} space, which ends at {}", index,
                                 to_string(shape), last_index(shape)));
  }
}

}  // namespace firenet
