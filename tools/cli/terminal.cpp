#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "text/numbers.hpp"
#include "text/printable.hpp"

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

}  // namespace

void remark(std::string_view message) { to_standard_error(printable(message) + '\n'); }

void print(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

bool wants_colour(const OutputFile& output) {
  const char* no_colour = std::getenv("NO_COLOR");
  return output.is_terminal() && (no_colour == nullptr || *no_colour == '\0');
}

ProgressBar::ProgressBar(std::string unit, bool enabled)
    : unit_(std::move(unit)), enabled_(enabled && isatty(STDERR_FILENO) != 0) {}

Progress ProgressBar::start(std::string_view stage, double done) {
  stage_ = stage;
  since_stage_ = Stopwatch();
  done_before_ = done;
  return [this](double done_now, double total) { draw(done_now, total); };
}

Stages ProgressBar::stages() {
  return [this](std::string_view stage) { return start(stage); };
}

void ProgressBar::wipe() {
  if (std::exchange(is_drawn_, false)) to_standard_error("\r\033[K");
}

void ProgressBar::draw(double done, double total) {
  if (!enabled_ || since_made_.seconds() < next_draw_) return;
  next_draw_ = since_made_.seconds() + kSecondsBetweenDraws;
  const double rate = (done - done_before_) / since_stage_.seconds();
  const std::string bar(static_cast<std::size_t>(kBarCells * done / total), '#');
  std::string line =
      fmt::format("{} [{:<{}}] {:3.0f}%", stage_, bar, kBarCells, 100 * done / total);
  if (rate > 0) {
    line += fmt::format("  {} {}/s  {} left", format_rate(rate), unit_,
                        format_seconds(std::max(1.0, (total - done) / rate)));
  }
  to_standard_error(fmt::format("\r{}\033[K", line.substr(0, terminal_width() - 1)));
  is_drawn_ = true;
}

}  // namespace firenet::cli
