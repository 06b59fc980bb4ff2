#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/system/file.hpp"

namespace firenet {

// Confines another person's program, and all that it starts. Landlock limits its files and its
// signals. A seccomp filter refuses what Landlock does not cover on every kernel. docs/grade.md
// lists both.
struct Sandbox {
  std::vector<std::string> readable = {};            // Files, and folders with all that they hold.
  std::vector<std::string> listable = {};            // Folders of which it sees only the names.
  std::string writable = {};                         // Its own folder.
  std::vector<std::string> variables = {};           // NAME=VALUE. It gets none of the caller's.
  std::map<std::string, std::string> programs = {};  // Files to start in place of these commands.
};

// Why this kernel cannot confine a program, or nothing if it can.
std::string why_no_sandbox();

// Its rules for Landlock. Paths that do not exist are left out. Throws IoError.
File make_rules(const Sandbox& sandbox);

// In a fresh fork. False if it failed, with the cause in errno.
bool confine(int rules);

}  // namespace firenet
