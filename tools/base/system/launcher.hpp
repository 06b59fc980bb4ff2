// The launcher is a small process that forks the supervisors. It is a fresh start of the *helper*,
// and no copy of the caller: the kernel counts the memory of the process that a program was forked
// from into that program's peak, and the caller can be large.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/system/file.hpp"
#include "base/system/sandbox.hpp"
#include "base/system/supervisor.hpp"

namespace firenet {

// The helper is a program whose main() starts with serve_as_helper(), of engine/plugin/host.hpp.
// Unless this names another before the first launch, it is the running program.
void use_helper(std::string path);
// It is started through this open file, which also works under valgrind, and after an upgrade.
const File& helper_file();

// A helper that has this as its argument must call serve_launches(). It ends with its caller.
inline constexpr std::string_view kLauncherWord = "--launch-for-firenet";
[[noreturn]] void serve_launches();

// Whether the launcher removes the folder when the caller has ended, even by SIGKILL.
void set_removed_after_exit(const std::string& folder, bool is_removed);

// What to run, and where.
struct Launch {
  std::vector<std::string> words;
  std::vector<std::string> variables = {};  // NAME=VALUE, on top of the caller's environment.
  std::string folder = {};                  // Empty for the caller's.
  std::optional<Sandbox> sandbox = std::nullopt;
};

// A user's code, running under a supervisor. Many threads may start one at once.
class Supervised {
 public:
  // Runs the program that the words name. The channels become its descriptors.
  Supervised(const Launch& launch, std::vector<int> channels, RunLimits limits);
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
