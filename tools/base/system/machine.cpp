#include "base/system/machine.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>
#include <hwy/targets.h>

#include <firenet/error.hpp>

#include "base/system/threads.hpp"

namespace firenet {
namespace {

#include <build.inc>

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

}  // namespace

std::string version() { return kVersion; }

Machine this_machine(int threads) {
  return {version(), cpu_name(), kCompiler,
          hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()), thread_count(threads)};
}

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

double usable_memory() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  return std::min(bytes, group_limits().bytes);
}

void require_memory(double bytes, double usable, std::string_view work) {
  if (bytes <= usable) return;
  throw LimitError(fmt::format("{} needs over {:.2f} GiB of memory, and there is {:.2f} GiB", work,
                               bytes / (1 << 30), usable / (1 << 30)));
}

}  // namespace firenet
