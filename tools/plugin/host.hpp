// The process in which a copy of a plug-in runs, and what it and firenet say to each other.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "core/batch.hpp"

namespace firenet {

inline constexpr std::size_t kMostInCall = 1 << 16;

// Memory that both processes map. Only the pages that a call touches are ever allocated.
struct Exchange {
  alignas(64) std::atomic<std::uint64_t> at;  // The board that is being answered.
  alignas(64) std::array<std::uint8_t, kMostInCall> bytes;
  std::array<int, kMostInCall> ints;
  std::array<std::uint64_t, kMostInCall> indices;
  std::array<char, std::size_t{kMaxSide} * kMaxSide + 1> cells;  // Of boards, each with a zero.
};

using MappedExchange = std::unique_ptr<Exchange, void (*)(Exchange*)>;

// Sizes a file in memory, and maps it. Null if that fails.
MappedExchange map_exchange(int memory);

// The host's first message.
struct PluginInfo {
  enum class Status { loaded, no_library, no_function, newer };

  Status status = Status::loaded;
  int version = 1;
  int max_cells = kMaxSide * kMaxSide;
  int max_narrow_side = kMaxSide;
  bool takes_holes = true;
  bool has_run = false;
  bool has_each = false;
  std::array<char, 400> text{};  // The description, or why the library did not load.
};

// The host answers each with the seconds that it took.
struct Call {
  Form form;
  int rows;
  int cols;
  std::uint64_t first;  // Of a run.
  std::size_t count;
  int repeats = 1;
  bool one_at_a_time = false;  // Even through a bulk call, to find the board that breaks it.
};

// The Entry of a host. Descriptor 3 is its socket, 4 the exchange, and 5 the library, unless the
// first word gives that one's path. It ends when the socket is closed.
[[noreturn]] void host_plugin(char* const* words) noexcept;

}  // namespace firenet
