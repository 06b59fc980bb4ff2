#pragma once

#include <string>

namespace firenet {

// Whether it is a compiled program or has a #! line, whatever its run bit.
bool starts_like_program(const std::string& file);

// The file that a command's first word names: from PATH, unless the word has a slash. Throws an
// InputError that says why, if that file cannot be run.
std::string find_executable(const std::string& name);

}  // namespace firenet
