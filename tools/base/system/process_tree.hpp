// Processes as /proc shows them. Nothing here allocates, so it is safe after a fork.
#pragma once

#include <cstdint>
#include <sys/types.h>

namespace firenet {

// Whether the kernel tells the children of a process, which the first and the last below need.
bool can_list_children();

// Pages that they share count once.
std::uint64_t resident_bytes_of_descendants(pid_t process);

// Whether a debugger has stopped the process.
bool is_held_by_debugger(pid_t process);

// Sends SIGKILL to the caller's children. Only it can reap them, so their numbers cannot have been
// reused. False if there are none.
bool kill_children();

}  // namespace firenet
