#pragma once

#include <string>

#include "base/system/languages.hpp"
#include "base/system/supervisor.hpp"

namespace firenet {

struct Compiled {
  Words command;         // Empty if the source does not build,
  std::string error;     // and then this says why.
  std::string standard;  // Such as "gnu++98", if it needed an older one.
};

// Builds a student's source as a program. Java finds other classes in the folder of its team, if
// any. Throws InputError or IoError for a fault of the machine, such as a compiler that is missing
// or builds nothing.
Compiled compile_program(const Language& language, BuildFolder& folder, const std::string& team,
                         const RunLimits& limits, const Progress& progress);

}  // namespace firenet
