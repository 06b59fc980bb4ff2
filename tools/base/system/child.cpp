#include "base/system/child.hpp"

#include <array>
#include <cassert>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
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

}  // namespace firenet
