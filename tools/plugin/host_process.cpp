#include "plugin/host_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

#include <fmt/format.h>

#include "system/child.hpp"

namespace firenet {
namespace {

constexpr int kLookEveryMilliseconds = 20;
// The kernel leaves this much room below a stack, whatever the limit was at the start.
constexpr rlim_t kStackBytes = 120 << 20;

// What the plug-in prints goes to standard error, so that it cannot spoil a report. Ctrl-C is left
// to firenet, and the host dies with it.
[[noreturn]] void become_host(const LibraryFile& library, int socket, Exchange& exchange) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int signal : {SIGINT, SIGTERM}) std::ignore = std::signal(signal, SIG_IGN);
  for (const int signal : {SIGBUS, SIGSEGV, SIGFPE}) std::ignore = std::signal(signal, SIG_DFL);
  set_soft_limit(RLIMIT_CORE, 0);
  set_soft_limit(RLIMIT_STACK, kStackBytes);
  keep_only(std::array{open("/dev/null", O_RDONLY), STDERR_FILENO, STDERR_FILENO, socket,
                       library.file.descriptor()});
  host_plugin(library.path.empty() ? "/proc/self/fd/4" : library.path.c_str(), 3, exchange);
}

}  // namespace

HostProcess::HostProcess(const LibraryFile& library, double seconds)
    : library_(library), seconds_(seconds) {
  void* memory = mmap(nullptr, sizeof(Exchange), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw_io_error("map", "the memory of a plug-in");
  exchange_ = static_cast<Exchange*>(memory);
}

HostProcess::~HostProcess() {
  stop();
  munmap(exchange_, sizeof(Exchange));
}

Greeting HostProcess::start() {
  Link link = make_sockets();
  const pid_t process = fork();
  if (process < 0) throw_io_error("start", "a process for a plug-in");
  if (process == 0) become_host(library_, link.theirs.descriptor(), *exchange_);
  process_ = process;
  socket_ = std::move(link.ours);
  link.theirs = File();
  Greeting greeting;
  receive(&greeting, sizeof greeting);
  return greeting;
}

double HostProcess::call(const Call& call) {
  exchange_->at = 0;
  if (process_ == 0) start();
  send(socket_.descriptor(), &call, sizeof call, MSG_NOSIGNAL);
  double seconds = 0;
  receive(&seconds, sizeof seconds);
  return seconds;
}

// Counting looks, and not the clock, keeps a job that was suspended from seeming to hang.
void HostProcess::receive(void* message, std::size_t size) {
  pollfd wait = {socket_.descriptor(), POLLIN, 0};
  std::uint64_t board = 0;
  for (int looks = 0; poll(&wait, 1, kLookEveryMilliseconds) <= 0; ++looks) {
    if (const std::uint64_t now = exchange_->at; std::exchange(board, now) != now) looks = 0;
    if (looks * (kLookEveryMilliseconds / 1000.0) <= seconds_) continue;
    stop();
    throw HostFailure{fmt::format("ran for more than {} s (--time-limit sets that)", seconds_)};
  }
  if (std::cmp_equal(recv(socket_.descriptor(), message, size, 0), size)) return;
  const int status = stop();
  throw HostFailure{WIFSIGNALED(status)
                        ? "was killed by " + describe_signal(WTERMSIG(status))
                        : fmt::format("exited with status {}", WEXITSTATUS(status))};
}

int HostProcess::stop() {
  int status = 0;
  if (process_ == 0) return status;
  kill(process_, SIGKILL);
  waitpid(std::exchange(process_, 0), &status, 0);
  return status;
}

}  // namespace firenet
