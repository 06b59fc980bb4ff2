#include "commands/judge/trial.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include <firenet/certificate.hpp>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"

namespace firenet {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\v\f";
constexpr std::size_t kLongestQuote = 40;

void fail(Trial& trial, Verdict verdict, std::string cause, std::string hint = "") {
  trial.verdict = verdict;
  trial.answers.clear();
  trial.cause = std::move(cause);
  trial.hint = std::move(hint);
}

void judge_ending(Trial& trial, const RunLimits& limits) {
  const Outcome& outcome = trial.run.outcome;
  if (outcome.ending == Ending::exited && outcome.code == 0) return;
  if (outcome.ending == Ending::stopped)
    return fail(trial, Verdict::bad_output, "flooded its output, and was stopped");
  const Verdict verdict = outcome.ending == Ending::out_of_time     ? Verdict::time_limit
                          : outcome.ending == Ending::out_of_memory ? Verdict::memory_limit
                                                                    : Verdict::runtime_error;
  fail(trial, verdict, describe(outcome, limits));
}

// Takes the next word off the text. Empty at its end.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
  text.remove_prefix(word.size());
  return word;
}

std::string in_quotes(std::string_view word) {
  return fmt::format("'{}'", printable(word.substr(0, kLongestQuote)));
}

std::string format_hint(const Problem& problem, std::string_view word) {
  if (!problem.label.empty()) {
    return fmt::format("For each board, print the line '{}' and then the number.",
                       fmt::format(fmt::runtime(problem.label), 'k'));
  }
  std::string hint = "Print one whole number for each board, and no prompt or label.";
  for (const Problem& other : problems()) {
    if (std::string_view label = other.label; !label.empty() && take_word(label) == word) {
      hint += fmt::format(" --problem {} has such labels.", other.name);
    }
  }
  return hint;
}

// Any white space separates words.
void read_answers(Trial& trial, const Problem& problem) {
  for (std::string_view output = trial.run.output;
       output.find_first_not_of(kSpaces) != std::string_view::npos;) {
    const std::string label = fmt::format(fmt::runtime(problem.label), trial.answers.size() + 1);
    for (std::string_view rest = label; !rest.empty();) {
      if (const std::string_view word = take_word(output); word != take_word(rest)) {
        return fail(trial, Verdict::bad_output,
                    fmt::format("printed {} where {} belongs", in_quotes(word), in_quotes(label)),
                    format_hint(problem, word));
      }
    }
    const std::string_view word = take_word(output);
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, trial.answers.emplace_back());
    if (error != std::errc() || stop != end) {
      return fail(trial, Verdict::bad_output,
                  fmt::format("printed {}, which is no answer", in_quotes(word)),
                  format_hint(problem, word));
    }
  }
}

std::string count_hint(std::size_t answers, std::size_t boards, const Problem& problem) {
  if (answers == boards + 1 && problem.framing == Framing::until_zero) {
    return "The closing 0 is no board: print no line for it. If the program reads until its input "
           "ends, give --problem uva12668.";
  }
  if (answers == 1) return "If it reads only one board, give --batch 1.";
  if (boards > 1) return "";
  return "If it reopens a named file with freopen, remove that, or compile with -DONLINE_JUDGE. If "
         "it solves a sibling problem, give --problem NAME.";
}

void judge_answers(Trial& trial, std::span<const Case> cases, const Problem& problem) {
  const std::size_t count = trial.answers.size();
  if (count != cases.size()) {
    fail(trial, Verdict::bad_output,
         count == 0 ? "printed nothing"
                    : fmt::format("printed {} for {}", counted(count, "answer"),
                                  counted(cases.size(), "board")),
         count_hint(count, cases.size(), problem));
  } else if (!std::ranges::equal(trial.answers, cases, {}, {}, &Case::expected)) {
    trial.verdict = Verdict::wrong_answer;
  }
}

}  // namespace

std::string to_string(Verdict verdict) {
  constexpr std::array kNames = {"accepted",      "wrong-answer",  "time-limit",
                                 "memory-limit",  "runtime-error", "bad-output",
                                 "compile-error", "interrupted",   "not-judged"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Case case_of(Board board) {
  const int expected = certify(board).answer();
  return {std::move(board), expected};
}

std::string to_input(std::span<const Case> cases, const ProblemWriter& writer) {
  std::string text = writer.opening(cases.size());
  for (const Case& one : cases) writer.append(one.board, text);
  return text + writer.closing();
}

Run run_on(const Program& program, std::span<const Case> cases, const ProblemWriter& writer,
           const Progress& progress) {
  return program.run(to_input(cases, writer), (1 << 16) + 256 * cases.size(), progress);
}

Trial JudgedProgram::attempt(std::span<const Case> cases, const Progress& progress,
                             double more_seconds) const {
  progress.check();
  Trial trial;
  trial.run = run(cases, limits.seconds + more_seconds, progress);
  if (const std::string fault = stack_fault(trial.run.outcome, limits); !fault.empty())
    throw IoError("the program crashed, but " + fault);
  judge_ending(trial, {limits.seconds + more_seconds, limits.bytes});
  if (trial.verdict == Verdict::accepted) read_answers(trial, writer.problem());
  if (trial.verdict == Verdict::accepted) judge_answers(trial, cases, writer.problem());
  return trial;
}

namespace {

// When it is the number of boards that matters, none can go, and trying each would take a run.
constexpr int kMostFutileRuns = 24;

// Bisects for the shortest length that fails, given that `length` does.
template <class Fails>
std::size_t shortest(std::size_t length, Fails fails_at) {
  for (std::size_t passing = 0; passing + 1 < length;) {
    const std::size_t middle = (passing + length) / 2;
    if (fails_at(middle)) {
      length = middle;
    } else {
      passing = middle;
    }
  }
  return length;
}

}  // namespace

void shorten(std::vector<Case> cases, const std::function<bool(std::span<const Case>)>& fails) {
  std::span<const Case> part = cases;
  part = part.first(shortest(part.size(), [&](std::size_t n) { return fails(part.first(n)); }));
  part = part.last(shortest(part.size(), [&](std::size_t n) { return fails(part.last(n)); }));
  cases = std::vector(part.begin(), part.end());

  // Both ends are needed now. Between them, drop ever smaller stretches (Zeller's delta debugging).
  int futile = 0;
  for (auto stretch = std::ssize(cases) - 2; stretch > 0;
       stretch = stretch > 1 ? (stretch + 1) / 2 : 0) {
    for (std::ptrdiff_t at = 1; at + 1 < std::ssize(cases) && futile < kMostFutileRuns;) {
      std::vector<Case> fewer = cases;
      fewer.erase(fewer.begin() + at,
                  fewer.begin() + std::min(at + stretch, std::ssize(cases) - 1));
      if (fails(fewer)) {
        cases = std::move(fewer);
        futile = 0;
      } else {
        at += stretch;
        ++futile;
      }
    }
  }
}

}  // namespace firenet
