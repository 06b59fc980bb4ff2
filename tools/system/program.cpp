#include "system/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "system/file.hpp"

namespace firenet {
namespace {

constexpr std::size_t kErrorBytes = 2000;
constexpr int kHeartbeatMilliseconds = 50;

// Not execvp(), which hands a file that it cannot run to a shell.
std::string find_in_path(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  std::error_code ignored;
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    if (is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
  }
  const bool is_here = std::filesystem::is_regular_file(name, ignored);
  throw InputError(fmt::format("cannot start '{}': it is not in PATH{}", name,
                               is_here ? "; for the file here, write ./" + name : ""));
}

struct Link {
  File ours;
  File theirs;
};

Link make_link(bool is_socket) {
  std::array<int, 2> ends{};
  const int status = is_socket ? socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data())
                               : pipe2(ends.data(), O_CLOEXEC);
  if (status != 0) throw_io_error("open", "a pipe");
  return {File(ends[0], "a pipe"), File(ends[1], "a pipe")};
}

File file_in_memory(std::string_view bytes) {
  File file(memfd_create("boards", MFD_CLOEXEC), "the program's input");
  if (!file.is_open()) throw_io_error("make", file.name());
  file.write_all(bytes);
  lseek(file.descriptor(), 0, SEEK_SET);
  return file;
}

// The judge's side of one supervised run.
class Supervised {
 public:
  Supervised(char* const* command, std::string_view input, const RunLimits& limits) {
    const File boards = file_in_memory(input);
    process_ = fork();
    if (process_ < 0) throw_io_error("start", command[0]);
    if (process_ == 0) {
      supervise(command,
                {boards.descriptor(), output_.theirs.descriptor(), errors_.theirs.descriptor(),
                 control_.theirs.descriptor()},
                limits);
    }
    for (Link* link : {&output_, &errors_, &control_}) link->theirs = File();
  }
  Supervised(const Supervised&) = delete;
  Supervised& operator=(const Supervised&) = delete;
  ~Supervised() {
    hang_up();
    waitpid(process_, nullptr, 0);
  }

  Run collect(std::size_t output_limit, const std::function<void()>& heartbeat) {
    Run run;
    std::array<pollfd, 3> waits = {{{output_.ours.descriptor(), POLLIN, 0},
                                    {errors_.ours.descriptor(), POLLIN, 0},
                                    {control_.ours.descriptor(), POLLIN, 0}}};
    auto& [output, errors, control] = waits;
    // The outcome comes when every writer is dead, so the pipes then hold all that there will be.
    do {
      heartbeat();
      if (poll(waits.data(), waits.size(), kHeartbeatMilliseconds) <= 0) continue;
      read_ready(output, output_.ours, run.output);
      read_ready(errors, errors_.ours, run.errors);
      if (run.errors.size() > kErrorBytes) run.errors.erase(0, run.errors.size() - kErrorBytes);
      if (run.output.size() > output_limit) {
        hang_up();
        output.fd = -1;
      }
    } while (control.revents == 0 || output.revents != 0 || errors.revents != 0);
    if (recv(control.fd, &run.outcome, sizeof run.outcome, 0) != sizeof run.outcome) {
      throw IoError("the process that watches the program was killed");
    }
    if (run.output.size() > output_limit) run.outcome.ending = Ending::stopped;
    return run;
  }

 private:
  static void read_ready(pollfd& wait, const File& file, std::string& text) {
    if (wait.revents == 0) return;
    std::array<char, 1 << 16> buffer;
    const std::size_t size = file.read_some(buffer);
    text.append(buffer.data(), size);
    if (size == 0) wait.fd = -1;
  }

  void hang_up() const { shutdown(control_.ours.descriptor(), SHUT_WR); }

  Link output_ = make_link(false);
  Link errors_ = make_link(false);
  Link control_ = make_link(true);
  pid_t process_ = 0;
};

}  // namespace

Program::Program(std::vector<std::string> command, RunLimits limits)
    : command_(std::move(command)), limits_(limits) {
  command_[0] = find_in_path(command_[0]);
}

Run Program::run(std::string_view input, std::size_t output_limit,
                 const std::function<void()>& heartbeat) const {
  std::vector<std::string> words = command_;
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  Run run = Supervised(pointers.data(), input, limits_).collect(output_limit, heartbeat);
  if (run.outcome.ending == Ending::not_started) {
    throw InputError(fmt::format("cannot start '{}': {}", command_[0],
                                 std::generic_category().message(run.outcome.code)));
  }
  return run;
}

}  // namespace firenet
