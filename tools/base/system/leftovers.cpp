#include "base/system/leftovers.hpp"

#include <array>
#include <atomic>
#include <unistd.h>

namespace firenet {
namespace {

// No command has more than a few files open for writing.
std::array<std::atomic<const char*>, 16> paths;

void replace_one(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : paths) {
    if (const char* expected = old_path; slot.compare_exchange_strong(expected, new_path)) return;
  }
}

}  // namespace

Leftover::Leftover(std::string path) : path_(std::move(path)) {
  replace_one(nullptr, path_.c_str());
}

Leftover::~Leftover() {
  unlink(path_.c_str());
  replace_one(path_.c_str(), nullptr);
}

void remove_leftovers() {
  for (const char* path : paths) {
    if (path != nullptr) unlink(path);
  }
}

}  // namespace firenet
