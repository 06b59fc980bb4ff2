#include "base/system/control_group.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace firenet {
namespace {

// A file that is missing, or says "max" or -1, sets no limit. Past memory.high a process is not
// killed, but slowed almost to a halt.
void tighten(GroupLimits& limits, const std::filesystem::path& group) {
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (double bytes = 0; std::ifstream(group / name) >> bytes)
      limits.bytes = std::min(limits.bytes, bytes);
  }
  double quota = 0;
  double period = 0;
  const bool has_quota = (std::ifstream(group / "cpu.max") >> quota >> period) ||
                         ((std::ifstream(group / "cpu.cfs_quota_us") >> quota) &&
                          (std::ifstream(group / "cpu.cfs_period_us") >> period));
  if (has_quota && quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);
}

}  // namespace

// Each line is "NUMBER:CONTROLLERS:PATH". Version 2 names no controllers.
GroupLimits group_limits(const std::string& membership, const std::string& root) {
  GroupLimits limits;
  std::ifstream lines(membership);
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    std::filesystem::path group = std::filesystem::path(root) / controllers;
    tighten(limits, group);
    for (const std::filesystem::path& name : std::filesystem::path(path).relative_path())
      tighten(limits, group /= name);
  }
  return limits;
}

}  // namespace firenet
