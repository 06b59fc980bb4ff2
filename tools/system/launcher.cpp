// A request is one message: the settings, the folder, the variables and the words of the command,
// with the channels attached.
#include "system/launcher.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <sys/socket.h>
#include <tuple>
#include <unistd.h>

#include <firenet/error.hpp>

#include "system/child.hpp"

namespace firenet {
namespace {

constexpr std::size_t kMostRequestBytes = 1 << 18;

// The launcher is a fork, so a function has the same address in it.
struct Settings {
  RunLimits limits;
  Entry entry;
  std::size_t variables;
};

class Packet {
 public:
  Packet(char* bytes, std::size_t size) : body_{bytes, size} {
    header_.msg_iov = &body_;
    header_.msg_iovlen = 1;
    header_.msg_control = control_.data();
    header_.msg_controllen = control_.size();
  }

  bool send(int socket, std::span<const int> channels) {
    header_.msg_controllen = CMSG_SPACE(channels.size_bytes());
    attached()->cmsg_level = SOL_SOCKET;
    attached()->cmsg_type = SCM_RIGHTS;
    attached()->cmsg_len = CMSG_LEN(channels.size_bytes());
    std::memcpy(CMSG_DATA(attached()), channels.data(), channels.size_bytes());
    return sendmsg(socket, &header_, MSG_NOSIGNAL) > 0;
  }

  // Returns the size of the body, or 0 once the other end is closed.
  std::size_t receive(int socket, std::vector<int>& channels) {
    const ssize_t size = recvmsg(socket, &header_, 0);
    if (size <= 0) return 0;
    channels.resize((attached()->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(channels.data(), CMSG_DATA(attached()), channels.size() * sizeof(int));
    return size;
  }

 private:
  cmsghdr* attached() { return reinterpret_cast<cmsghdr*>(control_.data()); }

  iovec body_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMostChannels * sizeof(int))> control_{};
  msghdr header_{};
};

[[noreturn]] void serve_launches(int socket) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::ignore = std::signal(SIGCHLD, SIG_IGN);  // The kernel then reaps the supervisors.
  keep_only(std::array{socket});
  static std::array<char, kMostRequestBytes> bytes;
  std::vector<int> channels;
  while (const std::size_t size = Packet(bytes.data(), bytes.size()).receive(0, channels)) {
    if (fork() == 0) {
      Settings settings{};
      std::memcpy(&settings, bytes.data(), sizeof settings);
      std::vector<char*> words;
      for (std::size_t at = sizeof settings; at < size; at += std::strlen(words.back()) + 1)
        words.push_back(&bytes[at]);
      words.push_back(nullptr);
      if (*words[0] != '\0' && chdir(words[0]) != 0) _exit(1);
      for (std::size_t i = 1; i <= settings.variables; ++i) putenv(words[i]);
      supervise(&words[1 + settings.variables], settings.entry, channels, settings.limits);
    }
    for (const int channel : channels) close(channel);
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

Supervised::Supervised(const Launch& launch, std::vector<int> channels, const RunLimits& limits,
                       Entry entry) {
  Link control = make_sockets();
  channels.push_back(control.theirs.descriptor());
  const Settings settings{limits, entry, launch.variables.size()};
  std::string bytes(reinterpret_cast<const char*>(&settings), sizeof settings);
  bytes += launch.folder + '\0';
  for (const std::string& variable : launch.variables) bytes += variable + '\0';
  for (const std::string& word : launch.words) bytes += word + '\0';
  errno = E2BIG;
  if (bytes.size() > kMostRequestBytes ||
      !Packet(bytes.data(), bytes.size()).send(launcher_socket().descriptor(), channels)) {
    throw_io_error("start", launch.words[0]);
  }
  control_ = std::move(control.ours);
}

// The socket ends with the supervisor, and so after all that the code started.
Supervised::~Supervised() {
  stop();
  for (Outcome outcome; recv(descriptor(), &outcome, sizeof outcome, 0) > 0;) continue;
}

void Supervised::stop() const { shutdown(descriptor(), SHUT_WR); }

Outcome Supervised::outcome() const {
  Outcome outcome;
  if (recv(descriptor(), &outcome, sizeof outcome, 0) == sizeof outcome) return outcome;
  throw IoError("the process that watches the program was killed, or could not start");
}

}  // namespace firenet
