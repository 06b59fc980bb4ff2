#include "cli/terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sys/ioctl.h>
#include <tuple>
#include <unistd.h>
#include <utility>

#include <fmt/format.h>

#include "base/system/temporary.hpp"
#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"

namespace firenet::cli {
namespace {

constexpr int kBarCells = 16;
constexpr double kSecondsBetweenDraws = 0.1;

// A message that cannot be shown is no reason to stop.
void to_standard_error(const std::string& text) { std::ignore = std::fputs(text.c_str(), stderr); }

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

class ProgressBar final : public Progress {
 public:
  ProgressBar() : Progress(is_interrupted) {}

  void start(const Stage& stage) override {
    stage_ = stage;
    status_.clear();
    since_stage_ = Stopwatch();
  }

  void set_status(const std::string& status) override { status_ = "  " + status; }

  void show(std::uint64_t done) override {
    if (!is_enabled_ || since_made_.seconds() < next_draw_) return;
    next_draw_ = since_made_.seconds() + kSecondsBetweenDraws;
    done = std::min(done, stage_.total);
    const double share = static_cast<double>(done) / static_cast<double>(stage_.total);
    const double rate = static_cast<double>(done - stage_.done_before) / since_stage_.seconds();
    const std::string bar(static_cast<std::size_t>(kBarCells * share), '#');
    std::string line =
        fmt::format("{} [{:<{}}] {:3.0f}%{}", stage_.name, bar, kBarCells, 100 * share, status_);
    if (rate > 0) {
      const double left = std::max(1.0, static_cast<double>(stage_.total - done) / rate);
      const std::string speed = fmt::format("  {} {}/s", format_rate(rate), stage_.unit);
      const std::string time_left = fmt::format("  {} left", format_seconds(left));
      line += (line.size() + speed.size() + time_left.size() < terminal_width() ? speed : "") +
              time_left;
    }
    to_standard_error(fmt::format("\r{}\033[K", line.substr(0, terminal_width() - 1)));
    is_drawn_ = true;
  }

  void hide() override {
    if (std::exchange(is_drawn_, false)) to_standard_error("\r\033[K");
  }

 private:
  bool is_enabled_ = isatty(STDERR_FILENO) != 0;
  bool is_drawn_ = false;
  Stopwatch since_made_;
  double next_draw_ = 1;
  Stage stage_{};
  std::string status_;
  Stopwatch since_stage_;
};

}  // namespace

Progress& progress_bar() {
  static ProgressBar bar;
  return bar;
}

void remark(const Remark& remark) {
  progress_bar().hide();
  to_standard_error(printable(remark.line().spelled(kFlags)) + '\n');
}

void print(OutputFile& output, std::string_view text) {
  progress_bar().hide();
  output.write(text);
  output.commit();
}

void print(const std::string& path, std::string_view text) {
  OutputFile file(path);
  print(file, text);
}

bool wants_colour(const OutputFile& output) {
  const char* no_colour = std::getenv("NO_COLOR");
  return output.is_terminal() && (no_colour == nullptr || *no_colour == '\0');
}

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
