// Temporary files that a signal must not leave behind.
#pragma once

#include <string>

namespace firenet {

// Removes its file when it ends, unless the file has been renamed.
class Leftover {
 public:
  explicit Leftover(std::string path);
  Leftover(const Leftover&) = delete;
  Leftover& operator=(const Leftover&) = delete;
  ~Leftover();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Removes the files of all that exist. Safe in a signal handler.
void remove_leftovers();

}  // namespace firenet
