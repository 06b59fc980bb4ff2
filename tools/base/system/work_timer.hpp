#pragma once

#include <algorithm>
#include <ctime>
#include <sys/resource.h>

#include "base/system/progress.hpp"

namespace firenet {

// The time on the clock, less any in which another program had this thread's core. That keeps a
// busy machine out of a benchmark. Code that sleeps or waits for another thread gets the whole
// time.
class WorkTimer {
 public:
  double seconds() const {
    const double on_clock = watch_.seconds();
    const rusage now = usage();
    if (now.ru_nivcsw == start_.ru_nivcsw || now.ru_nvcsw != start_.ru_nvcsw) return on_clock;
    return std::min(on_clock, processor_seconds() - processor_start_);
  }

 private:
  static rusage usage() {
    rusage counts{};
    getrusage(RUSAGE_THREAD, &counts);
    return counts;
  }
  static double processor_seconds() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  rusage start_ = usage();
  double processor_start_ = processor_seconds();
  Stopwatch watch_;
};

}  // namespace firenet
