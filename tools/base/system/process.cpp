#include "base/system/process.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <fstream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <tuple>
#include <unistd.h>

namespace firenet {
namespace {

Link link_of(int status, const std::array<int, 2>& ends) {
  if (status != 0) throw_io_error("open", "a pipe");
  return {File(ends[0], "a pipe"), File(ends[1], "a pipe")};
}

}  // namespace

Link make_pipe() {
  std::array<int, 2> ends{};
  return link_of(pipe2(ends.data(), O_CLOEXEC), ends);
}

Link make_sockets() {
  std::array<int, 2> ends{};
  return link_of(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), ends);
}

File file_in_memory(std::string_view bytes) {
  File file(memfd_create("firenet", MFD_CLOEXEC), "a file in memory");
  if (!file.is_open()) throw_io_error("make", file.name());
  file.write_all(bytes);
  lseek(file.descriptor(), 0, SEEK_SET);
  return file;
}

void keep_only(std::span<const int> descriptors) {
  constexpr int kMostDescriptors = 16384;  // Eight for each of the most threads, and room to spare.
  const auto count = static_cast<int>(descriptors.size());
  std::array<int, 8> copies{};
  assert(descriptors.size() <= copies.size());
  for (int i = 0; i < count; ++i) copies[i] = fcntl(descriptors[i], F_DUPFD, count);
  for (int i = 0; i < count; ++i) dup2(copies[i], i);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, count, ~0U, 0) == 0) return;
#endif
  for (int descriptor = count; descriptor < kMostDescriptors; ++descriptor) close(descriptor);
}

void set_soft_limit(int resource, std::uint64_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min<rlim_t>(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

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

template <class Visit>
void for_each_descendant(pid_t process, int depth, Visit& visit) {
  for_each_child(process, [&](pid_t child) {
    visit(child);
    if (depth < kMaxDepth) for_each_descendant(child, depth + 1, visit);
  });
}

std::array<char, 4096> start_of_file(const char* pattern, pid_t process) {
  std::array<char, 4096> text{};
  const int file = open_path(pattern, process);
  std::ignore = read(file, text.data(), text.size() - 1);
  close(file);
  return text;
}

// The number after a label such as "\nPss:" in a file of a process, which gives it in KiB.
std::uint64_t bytes_after(const char* label, const char* pattern, pid_t process) {
  const auto text = start_of_file(pattern, process);
  const char* found = std::strstr(text.data(), label);
  return found != nullptr ? 1024 * std::strtoull(found + std::strlen(label), nullptr, 10) : 0;
}

// Each page counts for a process as its share of those that map it.
std::uint64_t shared_out_bytes(pid_t process) {
  std::uint64_t bytes = 0;
  auto add = [&](pid_t child) { bytes += bytes_after("\nPss:", "/proc/%d/smaps_rollup", child); };
  for_each_descendant(process, 0, add);
  return bytes;
}

}  // namespace

bool can_list_children() { return access("/proc/thread-self/children", F_OK) == 0; }

std::uint64_t resident_bytes_of_descendants(pid_t process) {
  std::uint64_t sum = 0;
  std::uint64_t largest = 0;
  auto add = [&](pid_t child) {
    const std::uint64_t bytes = bytes_after("\nVmRSS:", "/proc/%d/status", child);
    sum += bytes;
    largest = std::max(largest, bytes);
  };
  for_each_descendant(process, 0, add);
  if (sum == largest) return sum;
  // Shares are slow to read, and change when a process starts or ends between two readings.
  return std::max(largest, std::min(shared_out_bytes(process), shared_out_bytes(process)));
}

bool is_held_by_debugger(pid_t process) {
  return std::strstr(start_of_file("/proc/%d/status", process).data(), "\nState:\tt") != nullptr;
}

std::uint64_t peak_bytes_of(pid_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  std::uint64_t kib = 0;
  for (std::string word; kib == 0 && status >> word;) {
    if (word == "VmHWM:") status >> kib;
  }
  return kib << 10;
}

bool kill_children() {
  bool killed = false;
  for_each_child(getpid(), [&](pid_t child) { killed |= child > 0 && kill(child, SIGKILL) == 0; });
  return killed;
}

}  // namespace firenet
