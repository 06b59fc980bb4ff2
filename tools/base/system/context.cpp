#include "base/system/context.hpp"

#include <fstream>

#include <hwy/targets.h>

#include "base/system/threads.hpp"

namespace firenet {
namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

}  // namespace

std::string version() { return FIRENET_VERSION; }

Context current_context(int threads) {
  return {version(), cpu_name(), FIRENET_COMPILER,
          hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()), thread_count(threads)};
}

}  // namespace firenet
