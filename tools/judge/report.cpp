// Judgements as text and as JSON.
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "formats/draw.hpp"
#include "judge/judge.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"
#include "text/printable.hpp"

namespace firenet {
namespace {

constexpr std::size_t kBoardsShown = 4;
constexpr int kLargestSideShown = 40;
constexpr std::size_t kLinesShown = 8;
constexpr std::size_t kOutputBytesShown = 400;

std::string name_of(Verdict verdict) {
  constexpr std::array kNames = {"accepted",     "wrong-answer",  "time-limit",
                                 "memory-limit", "runtime-error", "bad-output"};
  return kNames[static_cast<std::size_t>(verdict)];
}

std::string count_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  const std::string boards = counted(tally.boards, "board");
  std::string wrong =
      fmt::format("wrong on {} of {} ({} too high, {} too low)", with_commas(tally.wrong()), boards,
                  with_commas(tally.too_high), with_commas(tally.too_low));
  if (judgement.verdict() == Verdict::accepted) return "right on all " + boards;
  if (judgement.verdict() == Verdict::wrong_answer) return wrong;
  const bool is_lone = judgement.failures[0].cases.size() == 1;
  if (is_lone || tally.boards < judgement.boards_in_all) {
    return fmt::format("stopped at board {} of {}{}", with_commas(tally.boards),
                       with_commas(judgement.boards_in_all), tally.wrong() > 0 ? "; " + wrong : "");
  }
  return "in smaller runs, " + (tally.wrong() > 0 ? wrong : "right on all " + boards);
}

// What went wrong, in a sentence or two.
std::string explain(const Failure& failure) {
  const std::string boards = counted(failure.cases.size(), "board");
  const Trial& trial = failure.trial;
  const std::string deed = trial.has_answers() ? "gave a wrong answer" : trial.cause;
  if (!failure.is_repeatable) {
    return fmt::format("Once, on {}, the program {}. It does not always: it is not deterministic.",
                       boards, deed);
  }
  if (failure.cases.size() == 1) return fmt::format("On this board alone, the program {}.", deed);
  if (failure.cases.size() > kFewBoards) {
    return fmt::format(
        "With about {} in one run, the program {}.\nIt may keep cases in an array, or leak memory "
        "or state. --batch N caps a run at N boards.",
        boards, deed);
  }
  return fmt::format(
      "{}With these {} in one run, the program {}.",
      trial.verdict == Verdict::bad_output ? "" : "State leaks from one board to the next. ",
      boards, deed);
}

std::string boards_text(const Failure& failure) {
  const auto is_wrong = [&](std::size_t i) {
    return failure.trial.has_answers() && failure.trial.answers[i] != failure.cases[i].expected;
  };
  std::size_t first = 0;
  std::size_t end = failure.cases.size();
  std::string text;
  if (end > kBoardsShown) {
    while (first + 1 < end && !is_wrong(first)) ++first;
    end = first + 1;
    text = fmt::format("  Board {} of the run (--save FILE writes them all):\n", with_commas(end));
  }
  for (std::size_t i = first; i < end; ++i) {
    const auto& [board, expected] = failure.cases[i];
    const bool is_small = board.shape().long_side() <= kLargestSideShown;
    text +=
        fmt::format("  {}: the answer is {}{}\n{}\n",
                    board.layout() ? on_one_line(board) : "a board of " + to_string(board.shape()),
                    expected, is_wrong(i) ? fmt::format(", not {}", failure.trial.answers[i]) : "",
                    is_small ? draw_beside_best(board) : "    --save FILE writes it.\n");
  }
  return text;
}

std::string quote(std::string_view title, const std::string& text, bool from_the_end) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(printable(line));
  if (lines.empty()) return "";
  const std::size_t shown = std::min(lines.size(), kLinesShown);
  std::string quoted = fmt::format("{}:\n", title);
  for (std::size_t i = 0; i < shown; ++i) {
    quoted += fmt::format("  | {}\n", lines[from_the_end ? lines.size() - shown + i : i]);
  }
  return quoted + '\n';
}

std::string output_seen(const Trial& trial) {
  return trial.run.output.substr(0, kOutputBytesShown);
}

std::string failure_text(const Failure& failure) {
  const Trial& trial = failure.trial;
  std::string text = explain(failure) + '\n';
  if (!trial.hint.empty()) text += trial.hint + '\n';
  text += '\n' + boards_text(failure);
  if (trial.verdict == Verdict::bad_output) {
    text += quote("Its output starts", output_seen(trial), false);
  }
  if (!trial.has_answers()) text += quote("Its standard error ends", trial.run.errors, true);
  return text;
}

void add_failure(Json& json, const Failure& failure) {
  const Trial& trial = failure.trial;
  for (const auto& [board, expected] : failure.cases) {
    json["counterexample"]["boards"].push_back(rows_of(board));
    json["counterexample"]["expected"].push_back(expected);
  }
  json["counterexample"]["actual"] = trial.answers;
  json["message"] = explain(failure) + (trial.hint.empty() ? "" : " " + trial.hint);
  json["repeatable"] = failure.is_repeatable;
  json["stdout"] = output_seen(trial);
  json["stderr"] = trial.run.errors;
  if (trial.run.outcome.ending == Ending::signalled) json["signal"] = trial.run.outcome.code;
  if (trial.run.outcome.ending == Ending::exited) json["exit_status"] = trial.run.outcome.code;
}

}  // namespace

std::string to_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  std::string text = fmt::format("{}: {}\n\n", name_of(judgement.verdict()), count_text(judgement));
  for (const Failure& failure : judgement.failures) {
    const bool is_first = &failure == judgement.failures.data();
    if (!is_first) text += fmt::format("Also {}. ", name_of(failure.trial.verdict));
    text += failure_text(failure);
  }
  if (tally.split_timeouts > 0) {
    text += fmt::format("{} of many boards timed out, and had to be split.\n",
                        counted(tally.split_timeouts, "run"));
  }
  return text + fmt::format("Time: {} in {}, the longest {}. Peak memory: {}.\n",
                            format_seconds(tally.seconds), counted(tally.runs, "run"),
                            format_seconds(tally.longest_run),
                            format_bytes(static_cast<double>(tally.peak_bytes)));
}

std::string to_json(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  Json json = {{"version", kJsonVersion},
               {"verdict", name_of(judgement.verdict())},
               {"boards", tally.boards},
               {"boards_in_all", judgement.boards_in_all},
               {"wrong", tally.wrong()},
               {"too_high", tally.too_high},
               {"too_low", tally.too_low},
               {"runs", tally.runs},
               {"split_timeouts", tally.split_timeouts},
               {"seconds", tally.seconds},
               {"longest_run_seconds", tally.longest_run},
               {"peak_memory_bytes", tally.peak_bytes},
               {"counterexample", nullptr}};
  for (const Failure& failure : judgement.failures) {
    const bool is_first = &failure == judgement.failures.data();
    if (!is_first) json["also"].push_back({{"verdict", name_of(failure.trial.verdict)}});
    add_failure(is_first ? json : json["also"].back(), failure);
  }
  return to_text(json);
}

}  // namespace firenet
