#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>

#include <tbb/parallel_pipeline.h>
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

// Calls make(0) to make(count - 1) in parallel, and hands the results to take() one at a time and
// in order, until it returns false. Only a few results exist at once.
template <class Make, class Take>
void make_in_order(std::uint64_t count, int threads, Make make, Take take) {
  using Result = std::optional<decltype(make(count))>;
  std::uint64_t next = 0;
  std::atomic<bool> wanted = true;
  const auto number = [&](tbb::flow_control& flow) {
    if (next == count || !wanted) flow.stop();
    return next++;
  };
  // If an exception reached TBB, it would never free the results that are under way.
  std::exception_ptr error;
  std::atomic_flag has_failed;
  const auto attempt = [&](const auto& step) {
    try {
      if (wanted) step();
    } catch (...) {
      if (!has_failed.test_and_set()) error = std::current_exception();
      wanted = false;
    }
  };
  const auto produce = [&](std::uint64_t i) {
    Result result;
    attempt([&] { result.emplace(make(i)); });
    return result;
  };
  const auto deliver = [&](Result result) {
    attempt([&] {
      if (!take(std::move(result).value())) wanted = false;
    });
  };
  with_threads(threads, [&] {
    tbb::parallel_pipeline(
        std::size_t{2} * thread_count(threads),
        tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, number) &
            tbb::make_filter<std::uint64_t, Result>(tbb::filter_mode::parallel, produce) &
            tbb::make_filter<Result, void>(tbb::filter_mode::serial_in_order, deliver));
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace firenet
