#include "system/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstdio>

namespace firenet {
namespace {

// A deeper tree of processes than this is still killed, but not measured.
constexpr int kMaxDepth = 32;

template <class... Parts>
int open_path(const char* pattern, Parts... parts) {
  std::array<char, 320> path{};
  std::snprintf(path.data(), path.size(), pattern, parts...);
  return open(path.data(), O_RDONLY | O_CLOEXEC);
}

// Visits the numbers in a file, and closes it. A process may vanish at any time: no error matters.
template <class Visit>
void for_each_number(int file, Visit visit) {
  std::array<char, 4096> text;
  const ssize_t size = read(file, text.data(), text.size());
  close(file);
  const char* end = text.data() + std::max<ssize_t>(size, 0);
  for (const char* at = text.data(); at < end; ++at) {
    int number = 0;
    at = std::from_chars(at, end, number).ptr;
    if (at < end) visit(number);  // One that reaches the end may have been cut.
  }
}

// Each thread has a list of its own children.
template <class Visit>
void for_each_child(pid_t process, Visit visit) {
  const int threads = open_path("/proc/%d/task", process);
  alignas(dirent64) std::array<char, 4096> entries;
  for (ssize_t size; (size = getdents64(threads, entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const char* thread = entry->d_name;
      if (thread[0] == '.') continue;
      for_each_number(open_path("/proc/%d/task/%s/children", process, thread), visit);
    }
  }
  close(threads);
}

std::uint64_t resident_pages_below(pid_t process, int depth) {
  std::uint64_t pages = 0;
  for_each_child(process, [&](pid_t child) {
    int field = 0;
    for_each_number(open_path("/proc/%d/statm", child), [&](int number) {
      if (++field == 2) pages += number;
    });
    if (depth < kMaxDepth) pages += resident_pages_below(child, depth + 1);
  });
  return pages;
}

}  // namespace

std::uint64_t resident_bytes_of_descendants(pid_t process) {
  return resident_pages_below(process, 0) * getpagesize();
}

bool kill_children() {
  bool killed = false;
  for_each_child(getpid(), [&](pid_t child) { killed |= child > 0 && kill(child, SIGKILL) == 0; });
  return killed;
}

}  // namespace firenet
