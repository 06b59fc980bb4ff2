// A process that stands between the judge and one run of a program. As a subreaper it inherits
// whatever the program leaves behind, so it can end all of it: when the program ends, when a limit
// is passed, and when the judge hangs up or dies.
#pragma once

#include <cstdint>

namespace firenet {

struct RunLimits {
  double seconds = 2;                // Of wall-clock time.
  std::uint64_t bytes = 512 << 20;   // Of resident memory, in all the program's processes.
  std::uint64_t error_bytes = 2000;  // How much of the end of standard error is kept.
};

enum class Ending { exited, signalled, out_of_time, out_of_memory, stopped, not_started };

struct Outcome {
  Ending ending = Ending::stopped;
  int code = 0;  // The exit status, the signal, or the errno of a program that did not start.
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
};

struct Channels {
  int input;
  int output;
  int errors;
  int judge;  // A socket, on which the Outcome is sent once nothing is left running.
};

// To be called in a fresh fork.
[[noreturn]] void supervise(char* const* command, const Channels& channels,
                            const RunLimits& limits);

}  // namespace firenet
