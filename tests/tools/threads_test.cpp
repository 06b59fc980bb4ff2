#include "base/system/threads.hpp"

#include <latch>
#include <thread>

#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

namespace firenet {

TEST(Threads, WorkOnOneThreadDoesNotThrottleWorkBesideIt) {
  std::latch has_begun(1);
  std::latch may_end(1);
  const std::jthread beside([&] {
    with_threads(1, [&] {
      has_begun.count_down();
      may_end.wait();
    });
  });
  has_begun.wait();
  with_threads(5, [] {
    ASSERT_GE(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism), 5U);
    std::latch all_five(5);
    tbb::parallel_for(0, 5, [&](int) { all_five.arrive_and_wait(); }, tbb::simple_partitioner());
  });
  may_end.count_down();
}

TEST(Threads, OneMeansOneAfterMoreWereAllowed) {
  with_threads(4, [] {});
  with_threads(1, [caller = std::this_thread::get_id()] {
    tbb::parallel_for(0, 10'000, [&](int) { EXPECT_EQ(std::this_thread::get_id(), caller); });
  });
}

}  // namespace firenet
