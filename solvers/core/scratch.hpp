#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace firenet {

// Memory for the std::pmr containers of one call: from the stack while the board is small, so that
// a sweep never touches the heap, and from the heap beyond. All of it is freed at once.
class Scratch {
 public:
  Scratch() {}  // NOLINT(modernize-use-equals-default): `= default` may zero the buffer.

  std::pmr::memory_resource* memory() { return &resource_; }

 private:
  std::array<std::byte, 8192> stack_;
  std::pmr::monotonic_buffer_resource resource_{stack_.data(), stack_.size()};
};

}  // namespace firenet
