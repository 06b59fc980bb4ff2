// A request is one packet: its kind, the limits, and some descriptors. To run a program, those are
// the channels, then the rules of any sandbox, then the folder, and last a file with the variables,
// an empty string and the words, each ended by a zero. A request about a temporary folder has only
// a file with its path.
#include "base/system/launcher.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <set>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <tuple>
#include <unistd.h>

#include <firenet/error.hpp>

#include "base/system/process.hpp"

namespace firenet {
namespace {

std::string helper = "/proc/self/exe";

struct Request {
  enum class Kind { run, run_confined, remember_folder, forget_folder };

  Kind kind = Kind::run;
  RunLimits limits = {};
};

class Packet {
 public:
  explicit Packet(Request& request) : body_{&request, sizeof request} {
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

  // False once the other end is closed.
  bool receive(int socket, std::vector<int>& channels) {
    if (recvmsg(socket, &header_, 0) <= 0) return false;
    channels.resize((attached()->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(channels.data(), CMSG_DATA(attached()), channels.size() * sizeof(int));
    return true;
  }

 private:
  cmsghdr* attached() { return reinterpret_cast<cmsghdr*>(control_.data()); }

  iovec body_;
  alignas(cmsghdr) std::array<char, CMSG_SPACE((kMostChannels + 3) * sizeof(int))> control_{};
  msghdr header_{};
};

[[noreturn]] void serve_request(std::span<const int> descriptors, const Request& request) {
  std::string text = File(descriptors.back(), "a request").read_all(SIZE_MAX);
  std::vector<char*> strings;
  for (std::size_t at = 0; at < text.size(); at += std::strlen(strings.back()) + 1)
    strings.push_back(&text[at]);
  strings.push_back(nullptr);
  const auto gap = std::ranges::find(strings, '\0', [](const char* string) { return *string; });
  *gap = nullptr;
  environ = strings.data();
  // This fails only if the caller cannot enter its folder either.
  std::ignore = fchdir(descriptors[descriptors.size() - 2]);
  supervise(&gap[1], descriptors.first(descriptors.size() - 2), request.limits,
            request.kind == Request::Kind::run_confined);
}

// No signal reaches the launcher, so Ctrl-C leaves it to tidy up.
File start_launcher() {
  const int file = helper_file().descriptor();
  Link link = make_sockets();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, link.theirs.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, file, file);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  std::string word(kLauncherWord);
  const std::array<char*, 3> words = {helper.data(), word.data(), nullptr};
  const int error = posix_spawn(nullptr, ("/proc/self/fd/" + std::to_string(file)).c_str(),
                                &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_io_error("start", helper);
  return std::move(link.ours);
}

bool send_request(Request request, std::span<const int> descriptors) {
  static const File launcher = start_launcher();
  return Packet(request).send(launcher.descriptor(), descriptors);
}

std::string strings_of(const Launch& launch) {
  std::vector<std::string> base;
  if (launch.sandbox) {
    base = launch.sandbox->variables;
    base.insert(base.end(),
                {"HOME=" + launch.sandbox->writable, "TMPDIR=" + launch.sandbox->writable});
  } else {
    for (char** entry = environ; *entry != nullptr; ++entry) base.emplace_back(*entry);
  }
  std::string text;
  for (const std::string& variable : base) {
    const auto replaces = [&](const std::string& other) {
      return variable.starts_with(other.substr(0, other.find('=') + 1));
    };
    if (!variable.empty() && std::ranges::none_of(launch.variables, replaces))
      text.append(variable) += '\0';
  }
  for (const std::string& variable : launch.variables) text += variable + '\0';
  text += '\0';
  for (const std::string& word : launch.words) text += word + '\0';
  return text;
}

}  // namespace

void use_helper(std::string path) { helper = std::move(path); }

const File& helper_file() {
  static const File file(
      fcntl(File::open_for_reading(helper).descriptor(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
      helper);
  return file;
}

void serve_launches() {
  std::ignore = std::signal(SIGCHLD, SIG_IGN);  // The kernel then reaps the supervisors.
  keep_only(std::array{STDIN_FILENO});
  setsid();  // A kill of the caller's process group must leave it to tidy up.
  std::set<std::string> folders;
  Request request;
  for (std::vector<int> descriptors; Packet(request).receive(STDIN_FILENO, descriptors);) {
    if (request.kind == Request::Kind::remember_folder) {
      folders.insert(File(descriptors[0], "a request").contents());
    } else if (request.kind == Request::Kind::forget_folder) {
      folders.erase(File(descriptors[0], "a request").contents());
    } else {
      if (fork() == 0) serve_request(descriptors, request);
      for (const int descriptor : descriptors) close(descriptor);
    }
  }
  wait(nullptr);  // For all supervisors, since SIGCHLD is ignored.
  for (std::error_code ignored; const std::string& folder : folders)
    std::filesystem::remove_all(folder, ignored);
  _exit(0);
}

void set_removed_after_exit(const std::string& folder, bool is_removed) {
  send_request({is_removed ? Request::Kind::remember_folder : Request::Kind::forget_folder},
               std::array{file_in_memory(folder).descriptor()});
}

Supervised::Supervised(const Launch& launch, std::vector<int> channels, RunLimits limits) {
  Link control = make_sockets();
  const std::string path = launch.folder.empty() ? "/proc/self/cwd" : launch.folder;
  const File folder(open(path.c_str(), O_PATH | O_CLOEXEC), path);
  if (!folder.is_open()) throw_io_error("open", path);
  const File strings = file_in_memory(strings_of(launch));
  const File rules = launch.sandbox ? make_rules(*launch.sandbox) : File();
  channels.push_back(control.theirs.descriptor());
  if (rules.is_open()) channels.push_back(rules.descriptor());
  channels.insert(channels.end(), {folder.descriptor(), strings.descriptor()});
  if (!send_request({rules.is_open() ? Request::Kind::run_confined : Request::Kind::run, limits},
                    channels))
    throw_io_error("reach", "firenet's launcher of programs");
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
