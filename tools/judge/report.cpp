// Judgements as text and as JSON.
#include <array>
#include <sstream>

#include <fmt/format.h>

#include "io/draw.hpp"
#include "io/json.hpp"
#include "io/numbers.hpp"
#include "io/text.hpp"
#include "judge/judge.hpp"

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
  const bool is_lone = judgement.counterexample.value().cases.size() == 1;
  if (is_lone || tally.boards < judgement.boards_in_all) {
    return fmt::format("stopped at board {} of {}{}", with_commas(tally.boards),
                       with_commas(judgement.boards_in_all), tally.wrong() > 0 ? "; " + wrong : "");
  }
  return "in smaller runs, " + (tally.wrong() > 0 ? wrong : "right on all " + boards);
}

std::string crowded_text(const Failure& failure) {
  const std::size_t size = failure.cases.size();
  return fmt::format(
      "With about {} in one run, the program {}.\nIt may keep cases in an array, or leak memory or "
      "state. --batch N caps a run at N boards.",
      counted(size, "board"), failure.trial.cause);
}

// What went wrong, in a sentence or two.
std::string explain(const Judgement& judgement, const Failure& failure) {
  const std::size_t size = failure.cases.size();
  const Trial& trial = failure.trial;
  if (!judgement.is_repeatable) {
    return fmt::format(
        "The failure did not recur, so the program is not deterministic. Once, on {} it {}.",
        counted(size, "board"), trial.has_answers() ? "was wrong" : trial.cause);
  }
  if (trial.has_answers()) {
    if (size == 1) return "The smallest board that it gets wrong fails in a run of its own too.";
    return fmt::format(
        "State leaks from one board to the next: it takes these {} in one run to fail.",
        counted(size, "board"));
  }
  if (size == 1) return fmt::format("On this board alone, the program {}.", trial.cause);
  if (trial.verdict != Verdict::bad_output) return crowded_text(failure);
  return fmt::format("With these {} in one run, the program {}.", counted(size, "board"),
                     trial.cause);
}

std::string boards_text(const Failure& failure) {
  const std::size_t size = failure.cases.size();
  const std::size_t first = size > kBoardsShown ? size - 1 : 0;
  std::string text = first > 0 ? "  The last of them (--save FILE writes them all):\n" : "";
  for (std::size_t i = first; i < size; ++i) {
    const auto& [board, expected] = failure.cases[i];
    const bool is_small = board.shape().long_side() <= kLargestSideShown;
    const bool is_wrong = failure.trial.has_answers() && failure.trial.answers[i] != expected;
    text +=
        fmt::format("  {}: the answer is {}{}\n{}\n",
                    board.layout() ? on_one_line(board) : "a board of " + to_string(board.shape()),
                    expected, is_wrong ? fmt::format(", not {}", failure.trial.answers[i]) : "",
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

std::string failure_text(const Judgement& judgement, const Failure& failure) {
  const Trial& trial = failure.trial;
  std::string text = explain(judgement, failure) + '\n';
  if (!trial.hint.empty()) text += trial.hint + '\n';
  text += '\n' + boards_text(failure);
  if (trial.verdict == Verdict::bad_output) {
    text += quote("Its output starts", output_seen(trial), false);
  }
  if (!trial.has_answers()) text += quote("Its standard error ends", trial.run.errors, true);
  return text;
}

Json failure_json(const Failure& failure) {
  Json json;
  for (const auto& [board, expected] : failure.cases) {
    json["boards"].push_back(rows_of(board));
    json["expected"].push_back(expected);
  }
  json["actual"] = failure.trial.answers;
  return json;
}

}  // namespace

std::string to_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  std::string text = fmt::format("{}: {}\n\n", name_of(judgement.verdict()), count_text(judgement));
  if (judgement.counterexample) text += failure_text(judgement, *judgement.counterexample);
  if (judgement.also_crowded) text += crowded_text(*judgement.also_crowded) + "\n\n";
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
               {"seconds", tally.seconds},
               {"longest_run_seconds", tally.longest_run},
               {"peak_memory_bytes", tally.peak_bytes},
               {"counterexample", nullptr}};
  if (const auto& failure = judgement.counterexample) {
    const Trial& trial = failure->trial;
    json["counterexample"] = failure_json(*failure);
    json["message"] = explain(judgement, *failure) + (trial.hint.empty() ? "" : " " + trial.hint);
    json["repeatable"] = judgement.is_repeatable;
    json["stdout"] = output_seen(trial);
    json["stderr"] = trial.run.errors;
    if (trial.run.outcome.ending == Ending::signalled) json["signal"] = trial.run.outcome.code;
    if (trial.run.outcome.ending == Ending::exited) json["exit_status"] = trial.run.outcome.code;
  }
  if (judgement.also_crowded) json["also"] = crowded_text(*judgement.also_crowded);
  return to_text(json);
}

}  // namespace firenet
