#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace firenet {

// Told now and then, on one thread at a time, how much work is done. It may throw to stop the work.
using Progress = std::function<void(double done, double total)>;

inline void ignore_progress(double /*done*/, double /*total*/) {}

// Gives the Progress of each stage of some work, when that stage starts.
using Stages = std::function<Progress(std::string_view stage)>;

inline Progress ignore_stages(std::string_view /*stage*/) { return ignore_progress; }

// Receives notes and warnings for the user, a line each.
using Remarks = std::function<void(const std::string&)>;

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace firenet
