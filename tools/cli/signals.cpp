#include "cli/signals.hpp"

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>
#include <unistd.h>

#include "base/system/temporary.hpp"

namespace firenet::cli {
namespace {

std::atomic<bool> is_deferred = false;
std::atomic<int> received = 0;

void say(std::string_view message) {
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
}

// A second signal does not cut the tidying short: timeout(1) and launchers often send two.
void on_interrupt(int signal) {
  received = signal;
  if (is_deferred) return;
  if (isatty(STDERR_FILENO) != 0) say("\n");
  die_if_interrupted();
}

}  // namespace

void handle_signals() {
  std::ignore = std::signal(SIGINT, on_interrupt);
  std::ignore = std::signal(SIGTERM, on_interrupt);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

void defer_interrupts() { is_deferred = true; }

bool is_interrupted() { return received != 0; }

void die_if_interrupted() {
  if (!is_interrupted()) return;
  remove_leftovers();
  std::ignore = std::signal(received, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::ignore = raise(received);
  _exit(128 + received);  // The first process of a container outlives its own signal.
}

}  // namespace firenet::cli
