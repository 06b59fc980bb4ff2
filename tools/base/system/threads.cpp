#include "base/system/threads.hpp"

#include <latch>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <tbb/global_control.h>
#include <tbb/info.h>

#include "base/system/machine.hpp"
#include "base/system/message.hpp"

namespace firenet {

int thread_count(int threads) {
  if (threads > 0) return threads;
  static const auto cores = static_cast<int>(
      std::min<double>(tbb::info::default_concurrency(), std::ceil(group_limits().cores)));
  return cores;
}

// TBB has one limit for the whole process, the lowest of all that exist. So ours only ever rises,
// and each piece of work is limited by its own arena.
void allow_threads(int count) {
  static std::mutex mutex;
  static int known_to_run = 1;  // TBB keeps its threads.
  static const tbb::global_control* limit = nullptr;
  const std::scoped_lock lock(mutex);
  if (count <= known_to_run) return;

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
  known_to_run = count;
  if (count > tbb::info::default_concurrency())
    delete std::exchange(
        limit, new tbb::global_control(tbb::global_control::max_allowed_parallelism, count));
}

}  // namespace firenet
