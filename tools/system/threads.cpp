#include "system/threads.hpp"

#include <atomic>
#include <latch>
#include <system_error>
#include <thread>
#include <vector>

#include <tbb/info.h>

#include "system/control_group.hpp"
#include "system/message.hpp"

namespace firenet {

int thread_count(int threads) {
  if (threads > 0) return threads;
  static const auto cores = static_cast<int>(
      std::min<double>(tbb::info::default_concurrency(), std::ceil(group_limits().cores)));
  return cores;
}

void require_threads(int count) {
  static std::atomic<int> known_to_run = 1;  // TBB keeps its threads.
  std::latch release(1);
  std::vector<std::jthread> trial;
  try {
    while (known_to_run + std::ssize(trial) < count) trial.emplace_back([&] { release.wait(); });
  } catch (const std::system_error& error) {
    release.count_down();
    throw limit_error("cannot start {} threads: {}; <threads=1> needs no other", count,
                      error.code().message());
  }
  release.count_down();
  known_to_run = std::max(known_to_run.load(), count);
}

}  // namespace firenet
