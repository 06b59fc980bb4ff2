// The process in which a copy of a plug-in runs, and what it and firenet say to each other.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/batch.hpp"

namespace firenet {

inline constexpr std::size_t kMostInCall = 1 << 16;
// Before a bulk call, its answers and this many bytes on each side of them are kUnwritten.
inline constexpr std::size_t kGuardBytes = 256;
inline constexpr std::uint8_t kUnwritten = 0xfe;

// The functions of a plug-in that give answers, fastest first; and the names of all its functions.
enum class Function { run, each, single };
inline constexpr std::array kFunctionNames = {"firenet_answer_run",      "firenet_answer_each",
                                              "firenet_answer",          "firenet_max_cells",
                                              "firenet_max_narrow_side", "firenet_takes_holes",
                                              "firenet_description",     "firenet_plugin_version"};
inline const char* name_of(Function function) { return kFunctionNames[static_cast<int>(function)]; }

// How boards are passed to a host: as the first index of a run, as indices, or as text.
enum class Input { run, layouts, boards };
inline Input input_for(const Workload& work) {
  if (!work.are_layouts()) return Input::boards;
  return work.is_run() ? Input::run : Input::layouts;
}

// A board is answered twice, and the steps of the second call count. By then the plug-in has made
// its tables and grown its buffers, whatever boards came before.
struct CountedCall {
  std::uint64_t steps;
  int answer;
};
using CountedBoard = std::array<CountedCall, 2>;

// Memory that both processes map. Only the pages that a call touches are ever allocated.
struct Exchange {
  alignas(64) std::atomic<std::uint64_t> at;  // The board that is being answered.
  alignas(64) std::array<std::uint8_t, kMostInCall + 2 * kGuardBytes> guarded_bytes;
  std::array<int, kMostInCall> ints;
  std::array<std::uint64_t, kMostInCall> indices;
  std::array<CountedBoard, kMostInCall> counted;
  // The paths of the files that the plug-in has read or linked, each with a zero after it.
  std::atomic<std::size_t> bytes_of_paths;
  std::array<char, 1 << 20> paths;
  std::array<char, std::size_t{kMaxSide} * kMaxSide + 1> cells;  // Of boards, each with a zero.

  std::uint8_t* bytes() { return &guarded_bytes[kGuardBytes]; }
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
  std::array<bool, kFunctionNames.size()> exports{};
  int process = 0;
  std::array<char, 400> text{};  // The description, or why the library did not load.
};

// Whether a call is timed, or its steps are counted. A neighbour is its first board with the first
// cell changed, which is about as hard and yet another board.
enum class Clock { off, on, after_neighbour, steps };

// The host answers each with the seconds that it took, if it was timed.
struct Call {
  Function function;
  Input input;
  int rows;
  int cols;
  std::uint64_t first;  // Of a run.
  std::size_t count;
  Clock clock = Clock::off;
  int core = -1;               // On which to time it, if any.
  bool one_at_a_time = false;  // Even through a bulk call, to find the board that breaks it.
};

// A host is the helper of base/system/launcher.hpp, with this word, the path of the library, and
// for a debug build one word more. Descriptor 3 is its socket, 4 the exchange, 5 the library and 6
// the helper. It ends when the socket is closed.
inline constexpr std::string_view kHostWord = "--host-a-plug-in";

// In a host, tells firenet that the plug-in reads this file. open_hooks.cpp calls it.
void note_file_read(const char* path);

// Returns only if these arguments of main() ask for neither a host nor a launcher.
void serve_as_helper(int argc, char** argv);

}  // namespace firenet
