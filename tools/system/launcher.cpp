// A request is one message: the limits and the words of the command, with the channels attached.
#include "system/launcher.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <tuple>

#include "system/child.hpp"

namespace firenet {
namespace {

constexpr std::size_t kMostRequestBytes = 1 << 18;

class Message {
 public:
  Message(char* bytes, std::size_t size) : body_{bytes, size} {
    header_.msg_iov = &body_;
    header_.msg_iovlen = 1;
    header_.msg_control = control_.data();
    header_.msg_controllen = control_.size();
  }

  bool send(int socket, const Channels& channels) {
    cmsghdr* attached = CMSG_FIRSTHDR(&header_);
    attached->cmsg_level = SOL_SOCKET;
    attached->cmsg_type = SCM_RIGHTS;
    attached->cmsg_len = CMSG_LEN(sizeof channels);
    std::memcpy(CMSG_DATA(attached), &channels, sizeof channels);
    return sendmsg(socket, &header_, MSG_NOSIGNAL) > 0;
  }

  // Returns the size of the body, or 0 once the other end is closed.
  std::size_t receive(int socket, Channels& channels) {
    const ssize_t size = recvmsg(socket, &header_, 0);
    if (size <= 0) return 0;
    std::memcpy(&channels, CMSG_DATA(reinterpret_cast<cmsghdr*>(control_.data())), sizeof channels);
    return size;
  }

 private:
  iovec body_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Channels))> control_{};
  msghdr header_{};
};

[[noreturn]] void serve_launches(int socket) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::ignore = std::signal(SIGCHLD, SIG_IGN);  // The kernel then reaps the supervisors.
  keep_only(std::array{socket});
  static std::array<char, kMostRequestBytes> bytes;
  Channels channels{};
  while (const std::size_t size = Message(bytes.data(), bytes.size()).receive(0, channels)) {
    if (fork() == 0) {
      RunLimits limits;
      std::memcpy(&limits, bytes.data(), sizeof limits);
      std::vector<char*> words;
      for (std::size_t at = sizeof limits; at < size; at += std::strlen(words.back()) + 1)
        words.push_back(&bytes[at]);
      words.push_back(nullptr);
      supervise(words.data(), channels, limits);
    }
    for (const int channel : {channels.input, channels.output, channels.errors, channels.judge})
      close(channel);
  }
  _exit(0);
}

const File& launcher_socket() {
  static const File socket = [] {
    Link link = make_sockets();
    const pid_t launcher = fork();
    if (launcher < 0) throw_io_error("start", "a process");
    if (launcher == 0) serve_launches(link.theirs.descriptor());
    return std::move(link.ours);
  }();
  return socket;
}

}  // namespace

void start_launcher() { launcher_socket(); }

void launch(const std::vector<std::string>& command, const Channels& channels,
            const RunLimits& limits) {
  std::string bytes(reinterpret_cast<const char*>(&limits), sizeof limits);
  for (const std::string& word : command) bytes += word + '\0';
  errno = E2BIG;
  if (bytes.size() > kMostRequestBytes ||
      !Message(bytes.data(), bytes.size()).send(launcher_socket().descriptor(), channels)) {
    throw_io_error("start", command[0]);
  }
}

}  // namespace firenet
