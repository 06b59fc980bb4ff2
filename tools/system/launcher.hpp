// A small process that forks the supervisors. The kernel counts the memory of the process that a
// program was forked from into that program's peak, and firenet itself can be large.
#pragma once

#include <string>
#include <vector>

#include "system/supervisor.hpp"

namespace firenet {

// Call it before much memory is in use. The launcher ends with this process.
void start_launcher();

// Has the command run under a supervisor. Many threads may call it at once.
void launch(const std::vector<std::string>& command, const Channels& channels,
            const RunLimits& limits);

}  // namespace firenet
