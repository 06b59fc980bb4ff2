#pragma once

#include <string>

namespace firenet {

// What a timing depends on.
struct Context {
  std::string version;
  std::string cpu;
  std::string compiler;
  std::string vector_target;
  int threads = 0;
};

std::string version();
Context current_context(int threads);

}  // namespace firenet
