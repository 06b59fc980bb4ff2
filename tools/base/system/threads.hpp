#pragma once

#include <algorithm>

#include <tbb/task_arena.h>

namespace firenet {

// Throughout the tools, 0 threads means one on each core that the process may use, within any
// quota.
int thread_count(int threads);

// Lets TBB run that many threads. Throws LimitError if they cannot start, where TBB would abort.
void allow_threads(int count);

// Runs the TBB algorithms within `work` on that many threads, even if there are fewer cores.
template <class Work>
auto with_threads(int threads, Work work) {
  const int count = thread_count(threads);
  allow_threads(count);
  return tbb::task_arena(count).execute(work);
}

}  // namespace firenet
