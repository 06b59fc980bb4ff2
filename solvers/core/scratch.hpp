#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>

#include <firenet/shape.hpp>

namespace firenet {

// The heap, with huge pages for large blocks. A large board is walked in no order, and small pages
// would cost it much time in faults and misses of the TLB.
std::pmr::memory_resource* large_page_heap();

// Memory for the std::pmr containers of one call: from the stack while the board is small, so that
// a sweep never touches the heap, and from the heap beyond. All of it is freed at once.
class Scratch {
 public:
  // Any other board starts with one block that nearly always suffices. With several, the heap would
  // shrink after each call and fault in the next. The largest is worth huge pages.
  explicit Scratch(Shape shape) {
    if (shape.cells() <= 1024) {
      resource_.emplace(stack_.data(), stack_.size(), large_page_heap());
    } else {
      resource_.emplace(std::size_t{24} * std::min(shape.cells(), 1 << 20), large_page_heap());
    }
  }

  std::pmr::memory_resource* memory() { return &*resource_; }

 private:
  std::array<std::byte, 8192> stack_;
  std::optional<std::pmr::monotonic_buffer_resource> resource_;
};

}  // namespace firenet
