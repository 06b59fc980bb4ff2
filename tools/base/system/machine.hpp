// What firenet needs to know of the machine: what a report says of it, and how much of it this
// process may use.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

namespace firenet {

// What a timing depends on.
struct Machine {
  std::string version;
  std::string cpu;
  std::string compiler;
  std::string vector_target;
  int threads = 0;
};

std::string version();
Machine this_machine(int threads);

// The limits that a container or a cluster's scheduler puts on this process.

struct GroupLimits {
  double bytes = HUGE_VAL;
  double cores = HUGE_VAL;
};

// The tightest of its own control group and all above it, in either version of cgroups.
GroupLimits group_limits(const std::string& membership = "/proc/self/cgroup",
                         const std::string& root = "/sys/fs/cgroup");

// The bytes that this process can hope to use: the machine's memory, or less where a control group
// or a resource limit says so.
double usable_memory();

// Throws LimitError("WORK needs over ...") if it does not fit.
void require_memory(double bytes, double usable, std::string_view work);

}  // namespace firenet
