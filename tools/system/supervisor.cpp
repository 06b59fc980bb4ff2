#include "system/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <tuple>

#include "system/child.hpp"
#include "system/process_tree.hpp"
#include "system/progress.hpp"

namespace firenet {
namespace {

constexpr int kJudge = 3;
constexpr timespec kLookEvery = {0, 10'000'000};

[[noreturn]] void report(const Outcome& outcome) {
  send(kJudge, &outcome, sizeof outcome, MSG_NOSIGNAL);
  _exit(0);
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

[[noreturn]] void become_program(char* const* command, const RunLimits& limits) {
  setpgid(0, 0);
  set_soft_limit(RLIMIT_CORE, 0);
  set_soft_limit(RLIMIT_STACK, limits.bytes);  // As contest judges do.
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

std::uint64_t peak_bytes_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return std::uint64_t{1024} * usage.ru_maxrss;
}

}  // namespace

void supervise(char* const* command, const Channels& channels, const RunLimits& limits) {
  take_charge();
  keep_only(std::array{channels.input, channels.output, channels.errors, channels.judge});
  fcntl(kJudge, F_SETFD, FD_CLOEXEC);
  const pid_t program = fork();
  if (program < 0) report({Ending::not_started, errno});
  if (program == 0) become_program(command, limits);
  setpgid(program, program);
  for (int descriptor = 0; descriptor < kJudge; ++descriptor) close(descriptor);

  Outcome outcome = watch(program, limits);
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  while (kill_children()) wait(nullptr);

  // The kernel knows of peaks between two looks.
  outcome.peak_bytes = std::max(outcome.peak_bytes, peak_bytes_of_children());
  if (outcome.peak_bytes > limits.bytes) outcome.ending = Ending::out_of_memory;
  report(outcome);
}

}  // namespace firenet
