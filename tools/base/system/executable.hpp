#pragma once

#include <optional>
#include <string>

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

}  // namespace firenet
