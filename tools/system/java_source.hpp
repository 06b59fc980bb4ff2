#pragma once

#include <string>

namespace firenet {

struct JavaNames {
  std::string file = "Main.java";   // The name that javac wants the source to have.
  std::string main_class = "Main";  // With its package.
};

JavaNames java_names(const std::string& source);

}  // namespace firenet
