// A small process that forks the supervisors. The kernel counts the memory of the process that a
// program was forked from into that program's peak, and firenet itself can be large.
#pragma once

#include <string>
#include <vector>

#include "system/file.hpp"
#include "system/supervisor.hpp"

namespace firenet {

// Call it before much memory is in use. The launcher ends with this process.
void start_launcher();

// What to run, and where.
struct Launch {
  std::vector<std::string> words;
  std::vector<std::string> variables = {};  // NAME=VALUE, on top of firenet's own environment.
  std::string folder = {};                  // Empty for firenet's own.
};

// A user's code, running under a supervisor. Many threads may start one at once.
class Supervised {
 public:
  // Runs the program that the words name, or else `entry`. The channels become its descriptors.
  Supervised(const Launch& launch, std::vector<int> channels, const RunLimits& limits,
             Entry entry = nullptr);
  // Stops it, and waits until nothing that it started is left running.
  ~Supervised();

  // Becomes readable when it has ended.
  int descriptor() const { return control_.descriptor(); }
  void stop() const;
  // Waits for its end. Call it once.
  Outcome outcome() const;

 private:
  File control_;
};

}  // namespace firenet
