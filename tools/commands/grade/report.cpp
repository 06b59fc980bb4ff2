
#include <array>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "base/text/rows.hpp"
#include "commands/grade/grade.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kLongestLine = 200;

// The first line of a compiler's that names an error, or else its last.
std::string error_line(const std::string& messages) {
  std::istringstream lines(messages);
  std::string line;
  const auto names_error = [&] {
    return std::ranges::any_of(
        std::array{"error: ", "Error: ", "error[", "undefined reference"},
        [&](const char* sign) { return line.find(sign) != std::string::npos; });
  };
  for (std::string next; !names_error() && std::getline(lines, next);) line = next;
  return line;
}

// Java ends with the calls that led to an exception, which say less than its name.
std::string last_line(const std::string& text) {
  std::istringstream lines(text);
  std::string last;
  for (std::string line; std::getline(lines, line);) {
    if (line.find_first_not_of(" \t\r") != std::string::npos && !line.starts_with("\tat ") &&
        !line.starts_with("\t... "))
      last = line;
  }
  return last.substr(0, kLongestLine);
}

// The counterexample first, unless another failure is on a smaller single board.
std::vector<const Failure*> simplest_first(const Judgement& judgement) {
  std::vector<const Failure*> failures = {&judgement.counterexample()};
  for (const Failure& other : std::span(judgement.failures).subspan(1)) {
    const bool is_simpler = other.has_one_board() && other.is_repeatable == true &&
                            is_smaller_board(other.cases[0].board, failures[0]->cases[0].board);
    failures.insert(is_simpler ? failures.begin() : failures.end(), &other);
  }
  return failures;
}

std::string failure_line(const Failure& failure, const ProblemWriter& writer) {
  std::string text = case_line(failure, case_to_show(failure), writer);
  if (!failure.has_one_board())
    text += fmt::format(", in an input of {} boards", failure.cases.size());
  if (!failure.trial.has_answers()) text += ", but it " + failure.trial.cause;
  if (failure.is_repeatable == false) text += ", once";
  const std::string said = last_line(failure.trial.run.errors);
  return failure.trial.verdict == Verdict::runtime_error && !said.empty() ? text + ": " + said
                                                                          : text;
}

std::string hint_of(const Submission& submission) {
  return submission.sandbox && was_denied_a_file(submission)
             ? "the sandbox may have kept it from a file: --allow-read PATH lets it read one, and "
               "only --no-sandbox lets it write outside its folder"
             : "";
}

// The simplest failure, or why there is none; and what else a reader of the row should know.
std::string finding_of(const Submission& submission) {
  std::vector<std::string> parts = {error_line(submission.error)};
  if (submission.is_rejected()) {
    const Judgement& judgement = submission.judgement.value();
    const std::vector<const Failure*> failures = simplest_first(judgement);
    const Failure& failure = *failures[0];
    parts = {failure_line(failure, judgement.writer)};
    for (const Failure* other : std::span(failures).subspan(1)) {
      parts.push_back(fmt::format("also {} on {}", to_string(other->trial.verdict),
                                  other->has_one_board()
                                      ? failure_line(*other, judgement.writer)
                                      : fmt::format("an input of {}", other->cases.size())));
    }
    if (judgement.is_partial() && judgement.tally.wrong() > 0)
      parts.push_back(
          fmt::format("the count is partial, from {}", counted(judgement.tally.boards, "board")));
    if (judgement.counts_long_run_faults && judgement.tally.wrong() > 0)
      parts.emplace_back("the count includes boards that fail only in longer inputs");
  }
  if (const std::string hint = hint_of(submission); !hint.empty()) parts.push_back(hint);
  if (!submission.standard.empty()) parts.push_back("built as " + submission.standard);
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "; "));
}

// A rejected program with no wrong answer has no count.
std::string wrong_count(const Submission& one) {
  if (!one.judgement || (one.judgement->tally.wrong() == 0 && one.verdict != Verdict::accepted))
    return "";
  const std::string count = with_commas(one.judgement->tally.wrong());
  return one.judgement->is_partial() ? count + '+' : count;
}

std::vector<std::string> tests_that_catch(const Grading& grading, const std::string& name) {
  std::vector<std::string> names;
  for (std::size_t i = 0; grading.tests && i < grading.tests->tests.size(); ++i) {
    const Test& test = grading.tests->tests[i];
    if (std::ranges::count(test.catches, name) != 0) names.push_back(test.name);
  }
  return names;
}

std::string tests_text(const TestSet& set, const std::string& folder) {
  if (set.tests.empty() && set.uncaught.empty())
    return "No program was rejected on a board, so no test was written.\n";
  std::string text = fmt::format("Wrote {} to {}, and tried every program on each:\n",
                                 counted(set.tests.size(), "test"), printable(folder));
  for (const Test& test : set.tests) {
    text +=
        printable(fmt::format("  {}.in ({}) catches {}", test.name,
                              counted(test.cases.size(), "board"), fmt::join(test.catches, ", "))) +
        '\n';
  }
  if (!set.uncaught.empty()) {
    text += printable(fmt::format("No test catches {}, whose failure did not come back.",
                                  fmt::join(set.uncaught, ", "))) +
            '\n';
  }
  return text +
         (set.is_smallest
              ? "This is provably the smallest set: no fewer of the judged boards catch them all.\n"
              : "This set is not proved to be the smallest.\n");
}

}  // namespace

std::string to_text(const Grading& grading) {
  constexpr std::string_view kRow = "{:<{}}  {:<13}  {:>9}  {}";
  std::size_t width = 7;
  for (const Submission& one : grading.submissions)
    width = std::max(width, printable(one.name).size());
  std::string text =
      fmt::format(kRow, "program", width, "verdict", "wrong on", "smallest counterexample\n");
  std::string covered;
  for (const Submission& one : grading.submissions) {
    std::string row = fmt::format(kRow, printable(one.name), width, to_string(one.verdict),
                                  wrong_count(one), printable(finding_of(one)));
    text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
    if (one.judgement && (covered.empty() || one.verdict == Verdict::accepted)) {
      covered = fmt::format(
          "Covered, as {}: {}.\n", one.judgement->writer.problem().name,
          one.verdict == Verdict::accepted ? coverage(*one.judgement) : one.judgement->boards);
    }
  }
  text +=
      fmt::format("\n{} of {} accepted. {}",
                  std::ranges::count(grading.submissions, Verdict::accepted, &Submission::verdict),
                  counted(grading.submissions.size(), "program"), covered.empty() ? "\n" : covered);
  if (!grading.passed_over.empty())
    text += printable(fmt::format("Passed over: {}", fmt::join(grading.passed_over, ", "))) + '\n';
  return grading.tests ? text + '\n' + tests_text(*grading.tests, grading.test_folder) : text;
}

Rows rows_of(const Grading& grading) {
  Rows rows{{"program", "verdict", "boards", "wrong", "counterexample", "tests"}};
  for (const Submission& one : grading.submissions) {
    const Tally tally = one.judgement ? one.judgement->tally : Tally();
    rows.add({printable(one.name), to_string(one.verdict), tally.boards, tally.wrong(),
              printable(finding_of(one)),
              fmt::format("{}", fmt::join(tests_that_catch(grading, one.name), " "))});
  }
  return rows;
}

std::string to_json(const Grading& grading) {
  Json json = {{"version", kJsonVersion}, {"passed_over", grading.passed_over}};
  for (const Submission& one : grading.submissions) {
    Json entry = {{"program", one.name}, {"path", one.path}, {"verdict", to_string(one.verdict)}};
    if (one.judgement) add_judgement(entry, *one.judgement);
    if (!one.error.empty()) entry["message"] = one.error;
    if (const std::string hint = hint_of(one); !hint.empty()) entry["hint"] = hint;
    if (!one.standard.empty()) entry["standard"] = one.standard;
    json["programs"].push_back(std::move(entry));
  }
  if (grading.tests) {
    json["tests"] = Json::array();
    for (const Test& test : grading.tests->tests) {
      json["tests"].push_back(
          {{"input", test.name + ".in"}, {"boards", test.cases.size()}, {"catches", test.catches}});
    }
    json["uncaught"] = grading.tests->uncaught;
    json["provably_smallest"] = grading.tests->is_smallest;
  }
  return to_text(json);
}

}  // namespace firenet
