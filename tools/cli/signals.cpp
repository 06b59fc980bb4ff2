#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

#include "cli/command.hpp"

namespace firenet::cli {
namespace {

std::atomic<bool> is_deferred = false;
std::atomic<bool> is_interrupted = false;

void exit_with(std::string_view message, ExitCode code) {
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(code);
}

// A second signal is no call for hurry: timeout(1) and launchers often send two.
void on_interrupt(int /*signal*/) {
  is_interrupted = true;
  if (!is_deferred) exit_with(isatty(STDERR_FILENO) != 0 ? "\n" : "", kInterrupted);
}

void on_bus_error(int /*signal*/) {
  exit_with("firenet: cannot read the table: it shrank while in use, or its disk failed\n",
            kBadInput);
}

}  // namespace

void handle_signals() {
  std::ignore = std::signal(SIGINT, on_interrupt);
  std::ignore = std::signal(SIGTERM, on_interrupt);
  std::ignore = std::signal(SIGBUS, on_bus_error);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

void defer_interrupts() { is_deferred = true; }

void check_interrupt() {
  if (is_interrupted) throw Interrupted();
}

}  // namespace firenet::cli
