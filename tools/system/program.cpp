#include "system/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "system/child.hpp"
#include "system/executable.hpp"
#include "system/launcher.hpp"

namespace firenet {
namespace {

constexpr int kMillisecondsBetweenChecks = 50;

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
  Supervised(const std::vector<std::string>& command, std::string_view input,
             const RunLimits& limits)
      : error_bytes_(limits.error_bytes) {
    const File boards = file_in_memory(input);
    launch(command,
           {boards.descriptor(), output_.theirs.descriptor(), errors_.theirs.descriptor(),
            control_.theirs.descriptor()},
           limits);
    for (Link* link : {&output_, &errors_, &control_}) link->theirs = File();
  }
  Supervised(const Supervised&) = delete;
  Supervised& operator=(const Supervised&) = delete;
  ~Supervised() {
    hang_up();
    // The socket ends with the supervisor, and so after all that the program started.
    for (Outcome outcome; recv(control_.ours.descriptor(), &outcome, sizeof outcome, 0) > 0;)
      continue;
  }

  Run collect(std::size_t output_limit, const Progress& progress) {
    Run run;
    std::array<pollfd, 3> waits = {{{output_.ours.descriptor(), POLLIN, 0},
                                    {errors_.ours.descriptor(), POLLIN, 0},
                                    {control_.ours.descriptor(), POLLIN, 0}}};
    auto& [output, errors, control] = waits;
    // The outcome comes when every writer is dead, so the pipes then hold all that there will be.
    do {
      progress.check();
      if (poll(waits.data(), waits.size(), kMillisecondsBetweenChecks) <= 0) continue;
      read_ready(output, output_.ours, run.output);
      read_ready(errors, errors_.ours, run.errors);
      if (run.errors.size() > error_bytes_) run.errors.erase(0, run.errors.size() - error_bytes_);
      if (run.output.size() > output_limit) {
        hang_up();
        output.fd = -1;
      }
    } while (control.revents == 0 || output.revents != 0 || errors.revents != 0);
    if (recv(control.fd, &run.outcome, sizeof run.outcome, 0) != sizeof run.outcome) {
      throw IoError("the process that watches the program was killed, or could not start");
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

  Link output_ = make_pipe();
  Link errors_ = make_pipe();
  Link control_ = make_sockets();
  std::size_t error_bytes_;
};

}  // namespace

Program::Program(std::vector<std::string> command, RunLimits limits)
    : command_(std::move(command)), limits_(limits) {
  command_[0] = find_executable(command_[0]);
  start_launcher();
}

Run Program::run(std::string_view input, std::size_t output_limit, const Progress& progress) const {
  Run run = Supervised(command_, input, limits_).collect(output_limit, progress);
  if (run.outcome.ending == Ending::not_started) {
    throw InputError(fmt::format(
        "cannot start '{}': {}", command_[0],
        std::generic_category().message(run.outcome.code) +
            (run.outcome.code == ENOEXEC
                 ? ", as it is neither a program for this machine nor a script with a #! line"
                 : "")));
  }
  return run;
}

}  // namespace firenet
