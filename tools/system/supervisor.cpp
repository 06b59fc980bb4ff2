#include "system/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <tuple>

#include "system/process_tree.hpp"
#include "system/progress.hpp"

namespace firenet {
namespace {

constexpr int kJudge = 3;
constexpr int kMostDescriptors = 16384;  // Eight for each of the most threads, and room to spare.
constexpr timespec kLookEvery = {0, 10'000'000};

[[noreturn]] void report(const Outcome& outcome) {
  send(kJudge, &outcome, sizeof outcome, MSG_NOSIGNAL);
  _exit(0);
}

// Puts the channels at 0 to 3, and closes the rest: or another run's pipe would never end.
void keep_only(const Channels& channels) {
  std::array descriptors = {channels.input, channels.output, channels.errors, channels.judge};
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD, kJudge + 1);
  for (int place = 0; const int descriptor : descriptors) dup2(descriptor, place++);
  fcntl(kJudge, F_SETFD, FD_CLOEXEC);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, kJudge + 1, ~0U, 0) == 0) return;
#endif
  for (int descriptor = kJudge + 1; descriptor < kMostDescriptors; ++descriptor) close(descriptor);
}

// Only SIGKILL can end the supervisor, and SIGCHLD wakes it.
void take_charge() {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::ignore = std::signal(SIGCHLD, [](int) {});
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

[[noreturn]] void become_program(char* const* command) {
  setpgid(0, 0);
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  for (int signal = 1; signal < NSIG; ++signal) std::ignore = std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execv(command[0], command);
  report({Ending::not_started, errno});
}

// False if the judge has hung up.
bool wait_a_moment() {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  pollfd judge = {kJudge, POLLIN, 0};
  return ppoll(&judge, 1, &kLookEvery, &all_but_child) <= 0;
}

// The program is left unreaped, so that its number, which is also its group's, stays its own.
Outcome watch(pid_t program, const RunLimits& limits) {
  const Stopwatch watch;
  Outcome outcome;
  for (bool is_wanted = true; is_wanted; is_wanted = wait_a_moment()) {
    siginfo_t end{};
    waitid(P_PID, program, &end, WEXITED | WNOHANG | WNOWAIT);
    outcome.seconds = watch.seconds();
    outcome.peak_bytes = std::max(outcome.peak_bytes, resident_bytes_of_descendants(getpid()));
    if (end.si_pid != 0) {
      outcome.ending = end.si_code == CLD_EXITED ? Ending::exited : Ending::signalled;
      outcome.code = end.si_status;
    }
    if (outcome.seconds > limits.seconds) outcome.ending = Ending::out_of_time;
    if (outcome.ending != Ending::stopped || outcome.peak_bytes > limits.bytes) break;
  }
  return outcome;
}

std::uint64_t peak_bytes_of(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return std::uint64_t{1024} * usage.ru_maxrss;
}

}  // namespace

void supervise(char* const* command, const Channels& channels, const RunLimits& limits) {
  take_charge();
  keep_only(channels);
  const pid_t program = fork();
  if (program < 0) report({Ending::not_started, errno});
  if (program == 0) become_program(command);
  setpgid(program, program);
  for (int descriptor = 0; descriptor < kJudge; ++descriptor) close(descriptor);

  // Until its exec the program is a copy of the judge, whose size must not count against it.
  const std::uint64_t most_bytes = std::max(limits.bytes, peak_bytes_of(RUSAGE_SELF) + (1 << 20));
  Outcome outcome = watch(program, {limits.seconds, most_bytes});
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  while (kill_children()) wait(nullptr);

  // The kernel knows of peaks between two looks.
  outcome.peak_bytes = std::max(outcome.peak_bytes, peak_bytes_of(RUSAGE_CHILDREN));
  if (outcome.peak_bytes > most_bytes) outcome.ending = Ending::out_of_memory;
  report(outcome);
}

}  // namespace firenet
