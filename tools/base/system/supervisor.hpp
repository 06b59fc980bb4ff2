// A process that stands between firenet and a user's code: a program, a compiler or a plug-in. As a
// subreaper it inherits whatever that code leaves behind, so it can end all of it: when the code
// ends, when a limit is passed, and when firenet hangs up or dies.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace firenet {

struct RunLimits {
  double seconds = 2;                 // Of wall-clock time.
  std::uint64_t bytes = 512 << 20;    // Of resident memory, in all the program's processes.
  std::uint64_t error_bytes = 2000;   // How much of the end of standard error is kept.
  std::uint64_t stack_bytes = bytes;  // As contest judges have it.
};

enum class Ending { exited, signalled, out_of_time, out_of_memory, stopped, not_started };

struct Outcome {
  Ending ending = Ending::stopped;
  int code = 0;  // The exit status, the signal, or the errno of a program that did not start.
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
  std::uint64_t short_stack_bytes = 0;  // If a hard limit kept its stack below that of RunLimits.
};

// Such as "exited with status 3" or "used more than 512 MiB".
std::string describe(const Outcome& outcome, const RunLimits& limits);

// Empty, unless it crashed as it would for want of the stack that it was promised and not given.
std::string stack_fault(const Outcome& outcome, const RunLimits& limits);

inline constexpr std::size_t kMostChannels = 8;

// To be called in a fresh fork. The channels become the code's descriptors 0, 1, 2 and so on, but
// for the last: on that socket the Outcome is sent, once nothing is left running. If the code
// is confined, one more comes after that, with the rules of its sandbox.
[[noreturn]] void supervise(char* const* words, std::span<const int> channels,
                            const RunLimits& limits, bool is_confined);

}  // namespace firenet
