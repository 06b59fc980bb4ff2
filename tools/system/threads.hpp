#pragma once

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

namespace firenet {

// Throughout the tools, 0 threads means one on each core that the process may use.
inline int thread_count(int threads) {
  return threads > 0 ? threads : tbb::info::default_concurrency();
}

// Runs the TBB algorithms within `work` on that many threads, even if there are fewer cores.
template <class Work>
auto with_threads(int threads, Work work) {
  const int count = thread_count(threads);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  std::max(count, thread_count(0)));
  return tbb::task_arena(count).execute(work);
}

}  // namespace firenet
