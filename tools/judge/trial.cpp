#include "judge/trial.hpp"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "formats/draw.hpp"
#include "text/numbers.hpp"
#include "text/printable.hpp"

namespace firenet {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\v\f";
constexpr std::size_t kLongestQuote = 40;

std::size_t output_limit(std::size_t boards) { return (1 << 16) + 256 * boards; }

void fail(Trial& trial, Verdict verdict, std::string cause, std::string hint = "") {
  trial.verdict = verdict;
  trial.answers.clear();
  trial.cause = std::move(cause);
  trial.hint = std::move(hint);
}

std::string describe_signal(int signal) {
  const std::map<int, std::string> names = {
      {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},   {SIGILL, "SIGILL"},
      {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"}, {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}};
  const std::string name = names.contains(signal) ? names.at(signal) + ", " : "";
  return fmt::format("signal {} ({}{})", signal, name, strsignal(signal));
}

void judge_ending(Trial& trial, const RunLimits& limits) {
  const Outcome& outcome = trial.run.outcome;
  if (outcome.ending == Ending::out_of_time) {
    fail(trial, Verdict::time_limit, fmt::format("ran for more than {} s", limits.seconds));
  } else if (outcome.ending == Ending::out_of_memory) {
    fail(trial, Verdict::memory_limit, fmt::format("used more than {} MiB", limits.bytes >> 20));
  } else if (outcome.ending == Ending::signalled) {
    fail(trial, Verdict::runtime_error, "was killed by " + describe_signal(outcome.code));
  } else if (outcome.ending == Ending::stopped) {
    fail(trial, Verdict::bad_output, "flooded its output, and was stopped");
  } else if (outcome.code != 0) {
    fail(trial, Verdict::runtime_error, fmt::format("exited with status {}", outcome.code));
  }
}

// Any white space separates answers.
void read_answers(Trial& trial) {
  const std::string_view output = trial.run.output;
  for (std::size_t at = 0;
       (at = output.find_first_not_of(kSpaces, at)) != std::string_view::npos;) {
    const std::string_view word = output.substr(at, output.find_first_of(kSpaces, at) - at);
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, trial.answers.emplace_back());
    if (error != std::errc() || stop != end) {
      return fail(
          trial, Verdict::bad_output,
          fmt::format("printed '{}', which is no answer", printable(word.substr(0, kLongestQuote))),
          "Print one whole number for each board, and no prompt or label.");
    }
    at += word.size();
  }
}

void judge_answers(Trial& trial, std::span<const Case> cases) {
  const std::size_t count = trial.answers.size();
  if (count != cases.size()) {
    std::string hint;
    if (count == cases.size() + 1) hint = "The closing 0 is no board: print no line for it.";
    if (cases.size() == 1) {
      hint += hint.empty() ? "" : "\n";
      hint +=
          "If it reopens a named file with freopen, remove that, or compile with -DONLINE_JUDGE.";
    }
    fail(trial, Verdict::bad_output,
         count == 0 ? "printed nothing"
                    : fmt::format("printed {} for {}", counted(count, "answer"),
                                  counted(cases.size(), "board")),
         hint);
  } else if (!std::ranges::equal(trial.answers, cases, {}, {}, &Case::expected)) {
    trial.verdict = Verdict::wrong_answer;
  }
}

}  // namespace

std::string to_input(std::span<const Case> cases) {
  std::string text;
  for (const Case& one : cases) ProblemWriter().append(one.board, text);
  return text + "0\n";
}

Trial try_program(const Program& program, std::span<const Case> cases,
                  const std::function<void()>& heartbeat) {
  Trial trial;
  trial.run = program.run(to_input(cases), output_limit(cases.size()), heartbeat);
  judge_ending(trial, program.limits());
  if (trial.verdict == Verdict::accepted) read_answers(trial);
  if (trial.verdict == Verdict::accepted) judge_answers(trial, cases);
  return trial;
}

}  // namespace firenet
