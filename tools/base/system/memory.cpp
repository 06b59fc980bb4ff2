#include "base/system/memory.hpp"

#include <algorithm>
#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/system/control_group.hpp"

namespace firenet {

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
