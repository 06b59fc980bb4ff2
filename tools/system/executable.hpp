#pragma once

#include <string>

namespace firenet {

// The file that a command's first word names: from PATH, unless the word has a slash. Throws an
// InputError that says why, if that file cannot be run.
std::string find_executable(const std::string& name);

}  // namespace firenet
