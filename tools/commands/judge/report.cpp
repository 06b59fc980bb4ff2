// A judgement as text and as JSON.
#include <sstream>

#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "boards/formats/draw.hpp"
#include "commands/judge/judge.hpp"

namespace firenet {
namespace {

constexpr std::size_t kBoardsShown = 4;
constexpr std::size_t kLinesShown = 8;
constexpr int kMostCellsInLine = 200;

std::string count_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  const std::string boards = counted(tally.boards, "board");
  std::string wrong =
      fmt::format("wrong on {} of {} ({} too high, {} too low)", with_commas(tally.wrong()), boards,
                  with_commas(tally.too_high), with_commas(tally.too_low));
  if (judgement.verdict() == Verdict::accepted) return "right on all " + boards;
  if (judgement.is_partial()) {
    return fmt::format("{} at board {} of {}{}",
                       judgement.is_interrupted ? "a partial report, interrupted" : "stopped",
                       with_commas(tally.boards), with_commas(judgement.boards_in_all),
                       tally.wrong() > 0 ? "; " + wrong : "");
  }
  if (judgement.verdict() == Verdict::wrong_answer)
    return tally.wrong() > 0 ? wrong : "in a long input only";
  if (judgement.failures[0].has_one_board())
    return tally.wrong() > 0 ? wrong : "on one of " + boards;
  return "in other inputs, " + (tally.wrong() > 0 ? wrong : "right on all " + boards);
}

std::string boards_text(const Failure& failure, const ProblemWriter& writer) {
  std::size_t first = 0;
  std::size_t end = failure.cases.size();
  std::string text;
  if (end > kBoardsShown) {
    first = case_to_show(failure);
    end = first + 1;
    text =
        fmt::format("  Board {} of the input (--save FILE writes them all):\n", with_commas(end));
  }
  for (std::size_t i = first; i < end; ++i) {
    const std::string drawing = draw_beside_best(failure.cases[i].board, writer);
    text += fmt::format("  {}\n{}\n", case_line(failure, i, writer),
                        drawing.empty() ? "    --save FILE writes it.\n" : drawing);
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

std::string failure_text(const Failure& failure, const Failure& found,
                         const ProblemWriter& writer) {
  const Trial& trial = failure.trial;
  std::string text = explain(failure) + '\n';
  if (!trial.hint.empty()) text += trial.hint + '\n';
  text += '\n' + boards_text(failure, writer);
  if (failure.cases[0].board != found.cases[0].board)
    text += fmt::format("  Shrunk from {}\n\n", case_line(found, 0, writer));
  if (trial.verdict == Verdict::bad_output)
    text += quote("Its output starts", trial.output_start(), false);
  if (!trial.has_answers()) text += quote("Its standard error ends", trial.run.errors, true);
  return text;
}

}  // namespace

std::string case_line(const Failure& failure, std::size_t i, const ProblemWriter& writer) {
  const Board& board = failure.cases[i].board;
  std::string shown = "a board of " + to_string(board.shape());
  if (board.shape().cells() <= kMostCellsInLine) {
    shown = writer.row(board, 0);
    for (int row = 1; row < board.rows(); ++row) shown += '/' + writer.row(board, row);
  }
  return fmt::format(
      "{}: the answer is {}{}", shown, failure.cases[i].expected,
      failure.is_wrong_at(i) ? fmt::format(", not {}", failure.trial.answers[i]) : "");
}

std::size_t case_to_show(const Failure& failure) {
  std::size_t i = 0;
  while (i + 1 < failure.cases.size() && !failure.is_wrong_at(i)) ++i;
  return i;
}

std::string first_failure_line(const Findings& findings, const ProblemWriter& writer) {
  if (findings.wrong)
    return "wrong on " + case_line(*findings.wrong, findings.smallest_wrong, writer);
  const Failure& failure = findings.fatal ? *findings.fatal : findings.of_batch.value();
  return fmt::format("on {}, the program {}", counted(failure.cases.size(), "board"),
                     failure.trial.cause);
}

std::string explain(const Failure& failure) {
  const std::string boards = counted(failure.cases.size(), "board");
  const Trial& trial = failure.trial;
  const std::string cause = trial.has_answers() ? "gave a wrong answer" : trial.cause;
  if (!failure.is_repeatable)
    return fmt::format("In an input of {}, the program {}.", boards, cause);
  if (failure.is_repeatable == false) {
    return fmt::format("Once, on {}, the program {}. It does not always: it is not deterministic.",
                       boards, cause);
  }
  if (failure.has_one_board()) return fmt::format("On this board alone, the program {}.", cause);
  if (failure.cases.size() > kBoardsShown) {
    return fmt::format(
        "With about {} in one input, the program {}.\nIt may keep cases in an array, or leak "
        "memory "
        "or state. --batch N caps an input at N boards.",
        boards, cause);
  }
  const char* reason = trial.verdict == Verdict::bad_output ? ""
                       : trial.verdict == Verdict::time_limit
                           ? "Each board alone is answered in time. "
                           : "State leaks from one board to the next. ";
  return fmt::format("{}With these {} in one input, the program {}.", reason, boards, cause);
}

std::string coverage(const Judgement& judgement) {
  const std::string again = judgement.reordered == 0
                                ? ""
                                : fmt::format("; then {} in falling and mixed order",
                                              counted(judgement.reordered, "repeat"));
  return fmt::format("{}{}{}", judgement.is_partial() ? "only a part of " : "", judgement.boards,
                     again);
}

std::string to_text(const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  std::string text =
      fmt::format("{}: {}\n\n", to_string(judgement.verdict()), count_text(judgement));
  for (const Failure& failure : judgement.failures) {
    const bool is_first = &failure == judgement.failures.data();
    if (!is_first) text += fmt::format("Also {}. ", to_string(failure.trial.verdict));
    text +=
        failure_text(is_first ? judgement.counterexample() : failure, failure, judgement.writer);
  }
  text +=
      fmt::format("Covered, as {}: {}.\n", judgement.writer.problem().name, coverage(judgement));
  if (tally.split_timeouts > 0) {
    text += fmt::format("{} of many boards timed out, and had to be split.\n",
                        counted(tally.split_timeouts, "input"));
  }
  return text + fmt::format("Time: {} on the clock, with {}, the longest {}. Peak memory: {}.\n",
                            format_seconds(judgement.elapsed_seconds), counted(tally.runs, "start"),
                            format_seconds(tally.longest_run),
                            format_bytes(static_cast<double>(tally.peak_bytes)));
}

namespace {

Json rows_json(const Board& board, const ProblemWriter& writer) {
  Json rows = Json::array();
  for (int row = 0; row < board.rows(); ++row) rows.push_back(writer.row(board, row));
  return rows;
}

void add_failure(Json& json, const Failure& failure, const ProblemWriter& writer) {
  const Trial& trial = failure.trial;
  for (const Case& one : failure.cases) {
    json["counterexample"]["boards"].push_back(rows_json(one.board, writer));
    json["counterexample"]["expected"].push_back(one.expected);
  }
  json["counterexample"]["actual"] = trial.answers;
  json["message"] = explain(failure) + (trial.hint.empty() ? "" : " " + trial.hint);
  json["repeatable"] = failure.is_repeatable == true;
  json["stdout"] = trial.output_start();
  json["stderr"] = trial.run.errors;
  if (trial.run.outcome.ending == Ending::signalled) json["signal"] = trial.run.outcome.code;
  if (trial.run.outcome.ending == Ending::exited) json["exit_status"] = trial.run.outcome.code;
}

}  // namespace

void add_judgement(Json& json, const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  json.update({{"version", kJsonVersion},
               {"verdict", to_string(judgement.verdict())},
               {"partial", judgement.is_partial()},
               {"problem", judgement.writer.problem().name},
               {"covered", coverage(judgement)},
               {"boards", tally.boards},
               {"boards_in_all", judgement.boards_in_all},
               {"reordered", judgement.reordered},
               {"wrong", tally.wrong()},
               {"wrong_includes_long_runs", judgement.counts_long_run_faults},
               {"too_high", tally.too_high},
               {"too_low", tally.too_low},
               {"runs", tally.runs},
               {"split_timeouts", tally.split_timeouts},
               {"seconds", tally.seconds},
               {"elapsed_seconds", judgement.elapsed_seconds},
               {"longest_run_seconds", tally.longest_run},
               {"peak_memory_bytes", tally.peak_bytes},
               {"counterexample", nullptr}});
  for (const Failure& failure : judgement.failures) {
    const bool is_first = &failure == judgement.failures.data();
    if (!is_first) json["also"].push_back({{"verdict", to_string(failure.trial.verdict)}});
    add_failure(is_first ? json : json["also"].back(), failure, judgement.writer);
  }
  if (const auto& shrunk = judgement.shrunk) {
    json["shrunk"] = {
        {"board", rows_json(shrunk->cases[0].board, judgement.writer)},
        {"expected", shrunk->cases[0].expected},
        {"actual", shrunk->trial.has_answers() ? Json(shrunk->trial.answers[0]) : Json()}};
  }
}

std::string to_json(const Judgement& judgement) {
  Json json = Json::object();
  add_judgement(json, judgement);
  return to_text(json);
}

}  // namespace firenet
