#include <cstdlib>
#include <new>
#include <vector>

#include <gtest/gtest.h>

#include <firenet/registry.hpp>

namespace {
std::size_t allocations = 0;
}  // namespace

// Not inlined, or the compiler sees free() on what came from new.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  return std::aligned_alloc(static_cast<std::size_t>(alignment), size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace firenet {

TEST(Allocation, ALongRunTakesNoMoreThanAShortOne) {
  for (const RegistryEntry& entry : registry()) {
    const auto allocations_for = [&](std::size_t layouts) {
      const std::size_t before = allocations;
      std::vector<std::uint8_t> answers(layouts);
      entry.solver->solve_run(Layout(Shape(4, 4), 0), answers);
      return allocations - before;
    };
    allocations_for(1);  // Builds any table.
    const std::size_t for_one = allocations_for(1);
    EXPECT_GE(for_one, 1U) << "the answers themselves are counted";
    EXPECT_EQ(allocations_for(10'000), for_one) << entry.solver->name();
  }
}

}  // namespace firenet
