#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <functional>
#include <string>
#include <sys/resource.h>
#include <utility>

#include "base/system/message.hpp"

namespace firenet {

// Thrown through long work to end it early.
struct Stopped {
  int signal = 0;  // If one of firenet's processes was told by it to stop.
};

// For work whose results so far are worth having. Returns false if it was stopped.
template <class Work>
bool until_stopped(Work work) {
  try {
    work();
    return true;
  } catch (const Stopped&) {
    return false;
  }
}

// A step of long work, such as {"sweeping", "layouts", 65536}.
struct Stage {
  std::string name;
  std::string unit;
  std::uint64_t total;
  std::uint64_t done_before = 0;  // As by a job that resumes.
};

// The one way in which long work says how far it is, and learns that it must stop. This class shows
// nothing; the program derives its progress bar from it. One thread at a time may report to it, and
// any may ask whether to stop.
class Progress {
 public:
  explicit Progress(std::function<bool()> should_stop = nullptr,
                    std::function<void(std::uint64_t done)> tell = nullptr)
      : should_stop_(std::move(should_stop)), tell_(std::move(tell)) {}
  virtual ~Progress() = default;

  virtual void start(const Stage& /*stage*/) {}
  virtual void show(std::uint64_t done) {
    if (tell_) tell_(done);
  }
  // A few words on what has been found so far, to show beside it.
  virtual void set_status(const std::string& /*status*/) {}
  // Clears the screen of it, for a result that is printed while the work goes on.
  virtual void hide() {}

  bool should_stop() const { return should_stop_ && should_stop_(); }
  // Work calls one of these two several times a second. Both throw Stopped if it must stop.
  void check() const {
    if (should_stop()) throw Stopped();
  }
  void advance(std::uint64_t done) {
    show(done);
    check();
  }

 private:
  std::function<bool()> should_stop_;
  std::function<void(std::uint64_t)> tell_;
};

// Shows nothing, and never stops.
inline Progress no_progress;

// What a front end gives to every long call.
struct Context {
  int threads = 0;  // 0 for one on each core.
  Progress& progress = no_progress;
  Remarks remarks = no_remarks;
};

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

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
