// Standard error, and what depends on there being a terminal.
#pragma once

#include <string>
#include <string_view>

#include "system/output_file.hpp"
#include "system/progress.hpp"

namespace firenet::cli {

// One line on standard error. Control characters, which a name can hold, are escaped.
void remark(std::string_view message);

// Writes a whole result to a file, or to standard output for "-".
void print(const std::string& path, std::string_view text);

bool wants_colour(const OutputFile& output);

// On a terminal, shows work that takes longer than a second, and wipes itself at the end.
class ProgressBar {
 public:
  // `unit` is what the work counts, such as "layouts".
  explicit ProgressBar(std::string unit, bool enabled = true);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { wipe(); }

  // The Progress must not outlive the bar. `done` is the work of earlier runs.
  Progress start(std::string_view stage, double done = 0);
  Stages stages();
  void wipe();

 private:
  void draw(double done, double total);

  std::string unit_;
  bool enabled_;
  bool is_drawn_ = false;
  Stopwatch since_made_;
  double next_draw_ = 1;
  std::string stage_;
  Stopwatch since_stage_;
  double done_before_ = 0;
};

}  // namespace firenet::cli
