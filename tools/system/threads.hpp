#pragma once

#include <algorithm>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace firenet {

// Throughout the tools, 0 threads means one on each core that the process may use, within any
// quota.
int thread_count(int threads);

// Throws LimitError unless that many threads can run. TBB would abort the program.
void require_threads(int count);

// Runs the TBB algorithms within `work` on that many threads, even if there are fewer cores.
template <class Work>
auto with_threads(int threads, Work work) {
  const int count = thread_count(threads);
  require_threads(count);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  return tbb::task_arena(count).execute(work);
}

}  // namespace firenet
