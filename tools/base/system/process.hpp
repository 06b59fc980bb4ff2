// What the code that starts processes shares.
#pragma once

#include <cstdint>
#include <span>
#include <sys/types.h>

#include "base/system/file.hpp"

namespace firenet {

struct Link {
  File ours;  // Of a pipe, the end that reads.
  File theirs;
};

Link make_pipe();
// Messages keep their bounds, and each end sees when the other is closed.
Link make_sockets();

// A file without a name, ready to be read.
File file_in_memory(std::string_view bytes);

// In a fresh fork: moves up to eight descriptors to 0, 1, 2 and so on, and closes all others, or
// some other process's pipe would never end.
void keep_only(std::span<const int> descriptors);

// As far as the hard limit allows.
void set_soft_limit(int resource, std::uint64_t value);

// Processes as /proc shows them. Nothing here allocates, so it is safe after a fork.

// Whether the kernel tells the children of a process, which the first and the last below need.
bool can_list_children();

// Pages that they share count once.
std::uint64_t resident_bytes_of_descendants(pid_t process);

// Whether a debugger has stopped the process.
bool is_held_by_debugger(pid_t process);

// The most memory that a running process has had resident since it was started.
std::uint64_t peak_bytes_of(pid_t process);

// Sends SIGKILL to the caller's children. Only it can reap them, so their numbers cannot have been
// reused. False if there are none.
bool kill_children();

}  // namespace firenet
