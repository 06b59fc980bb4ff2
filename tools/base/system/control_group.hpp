// The limits that a container or a cluster's scheduler puts on this process.
#pragma once

#include <cmath>
#include <string>

namespace firenet {

struct GroupLimits {
  double bytes = HUGE_VAL;
  double cores = HUGE_VAL;
};

// The tightest of its own control group and all above it, in either version of cgroups.
GroupLimits group_limits(const std::string& membership = "/proc/self/cgroup",
                         const std::string& root = "/sys/fs/cgroup");

}  // namespace firenet
