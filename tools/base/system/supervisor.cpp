#include "base/system/supervisor.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <tuple>
#include <unistd.h>

#include <fmt/format.h>

#include "base/system/process.hpp"
#include "base/system/progress.hpp"
#include "base/system/sandbox.hpp"

namespace firenet {
namespace {

constexpr timespec kLookEvery = {0, 10'000'000};

[[noreturn]] void report(int control, const Outcome& outcome) {
  send(control, &outcome, sizeof outcome, MSG_NOSIGNAL);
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

void prepare_child(const RunLimits& limits) {
  setpgid(0, 0);
  set_soft_limit(RLIMIT_CORE, 0);
  set_soft_limit(RLIMIT_STACK, limits.stack_bytes);
  for (int signal = 1; signal < NSIG; ++signal) std::ignore = std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

// False if firenet has hung up.
bool wait_a_moment(int control) {
  sigset_t all_but_child;
  sigfillset(&all_but_child);
  sigdelset(&all_but_child, SIGCHLD);
  pollfd wait = {control, POLLIN, 0};
  return ppoll(&wait, 1, &kLookEvery, &all_but_child) <= 0;
}

// The program is left unreaped, so that its number, which is also its group's, stays its own.
Outcome watch(pid_t program, int control, const RunLimits& limits) {
  const Stopwatch watch;
  Outcome outcome;
  for (bool is_wanted = true; is_wanted; is_wanted = wait_a_moment(control)) {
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

std::string describe_signal(int signal) {
  const std::map<int, std::string> names = {
      {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},   {SIGILL, "SIGILL"},
      {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"}, {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}};
  const std::string name = names.contains(signal) ? names.at(signal) + ", " : "";
  return fmt::format("signal {} ({}{})", signal, name, strsignal(signal));
}

}  // namespace

std::string describe(const Outcome& outcome, const RunLimits& limits) {
  switch (outcome.ending) {
    case Ending::out_of_time:
      return fmt::format("ran for more than {:.3g} s", limits.seconds);
    case Ending::out_of_memory:
      return fmt::format("used more than {} MiB", limits.bytes >> 20);
    case Ending::signalled:
      return "was killed by " + describe_signal(outcome.code);
    case Ending::exited:
      return fmt::format("exited with status {}", outcome.code);
    default:
      return "was stopped";
  }
}

// Rust answers an overflow of the stack with SIGABRT.
std::string stack_fault(const Outcome& outcome, const RunLimits& limits) {
  const bool may_overflow =
      outcome.ending == Ending::signalled && (outcome.code == SIGSEGV || outcome.code == SIGABRT);
  if (!may_overflow || outcome.short_stack_bytes == 0) return "";
  return fmt::format(
      "a hard limit, as 'ulimit -s' sets it, left it {} of the {} MiB of stack that it should "
      "have; "
      "start firenet from a shell without that limit",
      outcome.short_stack_bytes >> 20, limits.stack_bytes >> 20);
}

void supervise(char* const* words, std::span<const int> channels, const RunLimits& limits,
               bool is_confined) {
  take_charge();
  keep_only(channels);
  const int last = static_cast<int>(channels.size()) - 1;
  const int control = is_confined ? last - 1 : last;
  for (const int descriptor : {control, last}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  const pid_t program = fork();
  if (program == 0) {
    prepare_child(limits);
    if (!is_confined || confine(last)) execv(words[0], words);
  }
  if (program <= 0) report(control, {Ending::not_started, errno});
  setpgid(program, program);
  for (int descriptor = 0; descriptor < control; ++descriptor) close(descriptor);

  Outcome outcome = watch(program, control, limits);
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  while (kill_children()) wait(nullptr);

  // The kernel knows of peaks between two looks.
  outcome.peak_bytes = std::max(outcome.peak_bytes, peak_bytes_of_children());
  if (outcome.peak_bytes > limits.bytes) outcome.ending = Ending::out_of_memory;
  if (rlimit stack{}; getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max < limits.stack_bytes)
    outcome.short_stack_bytes = stack.rlim_max;
  report(control, outcome);
}

}  // namespace firenet
