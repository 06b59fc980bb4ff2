#include "core/scratch.hpp"

#include <sys/mman.h>

namespace firenet {
namespace {

class LargePageHeap final : public std::pmr::memory_resource {
  static constexpr std::size_t kPage = 2 << 20;

  static bool is_large(std::size_t bytes) { return bytes >= 2 * kPage; }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    void* block =
        std::pmr::new_delete_resource()->allocate(bytes, is_large(bytes) ? kPage : alignment);
    if (is_large(bytes)) madvise(block, bytes, MADV_HUGEPAGE);
    return block;
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(block, bytes, is_large(bytes) ? kPage : alignment);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace

std::pmr::memory_resource* large_page_heap() {
  static LargePageHeap heap;
  return &heap;
}

}  // namespace firenet
