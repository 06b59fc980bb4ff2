#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/system/launcher.hpp"
#include "base/system/progress.hpp"

namespace firenet {

// The file that a name stands for in PATH. One with a slash stands for itself, if it can be run.
std::optional<std::string> search_path(const std::string& name);

// What the #! line of a script starts, past any /usr/bin/env. Empty for another file.
std::string interpreter_of(const std::string& file);

// Whether it is a compiled program or has a #! line, whatever its run bit.
bool starts_like_program(const std::string& file);

// The file that a command's first word names: from PATH, unless the word has a slash. Throws an
// InputError that says why, if that file cannot be run.
std::string find_executable(const std::string& name);

struct Run {
  Outcome outcome;     // Ending::stopped if the output passed its limit.
  std::string output;  // At most a little over that limit.
  std::string errors;  // The end of standard error.
};

// A command that is run directly, never through a shell. Many threads may run it at once.
class Program {
 public:
  // Looks the first word up in PATH, unless it has a slash. Throws InputError if it cannot be run.
  Program(Launch launch, RunLimits limits);

  Program with_seconds(double seconds) const {
    Program copy = *this;
    copy.limits_.seconds = seconds;
    return copy;
  }

  Program in_folder(std::string folder) const {
    Program copy = *this;
    copy.launch_.words[0] = std::filesystem::absolute(launch_.words[0]);
    if (launch_.sandbox) copy.launch_.sandbox->writable = folder;
    copy.launch_.folder = std::move(folder);
    return copy;
  }

  // Standard input is a file in memory, so no pipe can fill or break. However the call ends,
  // nothing that it started is left running. Throws InputError if the program cannot start.
  Run run(std::string_view input, std::size_t output_limit, const Progress& progress) const;

 private:
  Launch launch_;
  RunLimits limits_;
};

}  // namespace firenet
