#include "grade/report.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/report.hpp"
#include "judge/report_json.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"
#include "text/printable.hpp"

namespace firenet {
namespace {

// The first line of a compiler's that names an error, or else its last.
std::string error_line(const std::string& messages) {
  std::istringstream lines(messages);
  std::string line;
  for (std::string next; line.find("rror") == std::string::npos && std::getline(lines, next);)
    line = next;
  return line;
}

// The smallest counterexample, or why there is none.
std::string finding_of(const Submission& submission) {
  if (!submission.is_rejected()) return error_line(submission.error);
  const Failure& failure = submission.judgement->counterexample();
  std::string text = case_line(failure, telling_case(failure), submission.judgement->writer);
  if (!failure.is_lone()) text += fmt::format(", in a run of {}", failure.cases.size());
  if (!failure.trial.has_answers()) text += ", but it " + failure.trial.cause;
  return failure.is_repeatable == false ? text + ", once" : text;
}

std::vector<std::string> tests_that_catch(const GradeReport& report, const std::string& name) {
  std::vector<std::string> names;
  for (std::size_t i = 0; report.tests && i < report.tests->tests.size(); ++i) {
    const Test& test = report.tests->tests[i];
    if (std::ranges::count(test.catches, name) != 0) names.push_back(test.name);
  }
  return names;
}

std::string tests_text(const TestSet& set, const std::string& folder) {
  if (set.tests.empty() && set.uncaught.empty())
    return "No program was rejected on a board, so no test was written.\n";
  std::string text = fmt::format("Wrote {} to {}, and ran every program on each:\n",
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

std::string to_text(const GradeReport& report) {
  constexpr std::string_view kRow = "{:<{}}  {:<13}  {:>9}  {}";
  std::size_t width = 7;
  for (const Submission& one : report.submissions)
    width = std::max(width, printable(one.name).size());
  std::string text =
      fmt::format(kRow, "program", width, "verdict", "wrong on", "smallest counterexample\n");
  std::string covered;
  for (const Submission& one : report.submissions) {
    const bool is_counted = one.judgement && !one.judgement->is_partial();
    std::string row = fmt::format(kRow, printable(one.name), width, to_string(one.verdict),
                                  is_counted ? with_commas(one.judgement->tally.wrong()) : "",
                                  printable(finding_of(one)));
    text += row.erase(row.find_last_not_of(' ') + 1) + '\n';
    if (one.judgement && (covered.empty() || one.verdict == Verdict::accepted)) {
      covered = fmt::format(
          "Covered, as {}: {}.\n", one.judgement->writer.problem().name,
          one.verdict == Verdict::accepted ? coverage(*one.judgement) : one.judgement->boards);
    }
  }
  text +=
      fmt::format("\n{} of {} accepted. {}",
                  std::ranges::count(report.submissions, Verdict::accepted, &Submission::verdict),
                  counted(report.submissions.size(), "program"), covered.empty() ? "\n" : covered);
  return report.tests ? text + '\n' + tests_text(*report.tests, report.test_folder) : text;
}

std::string to_csv(const GradeReport& report) {
  std::string text = "program,verdict,boards,wrong,counterexample,tests\n";
  for (const Submission& one : report.submissions) {
    const Tally tally = one.judgement ? one.judgement->tally : Tally();
    text +=
        fmt::format("{},{},{},{},{},{}\n", csv_field(printable(one.name)), to_string(one.verdict),
                    tally.boards, tally.wrong(), csv_field(printable(finding_of(one))),
                    fmt::join(tests_that_catch(report, one.name), " "));
  }
  return text;
}

std::string to_json(const GradeReport& report) {
  Json json = {{"version", kJsonVersion}};
  for (const Submission& one : report.submissions) {
    Json entry = {{"program", one.name}, {"path", one.path}, {"verdict", to_string(one.verdict)}};
    if (one.judgement) add_judgement(entry, *one.judgement);
    if (!one.error.empty()) entry["message"] = one.error;
    json["programs"].push_back(std::move(entry));
  }
  if (report.tests) {
    json["tests"] = Json::array();
    for (const Test& test : report.tests->tests) {
      json["tests"].push_back(
          {{"input", test.name + ".in"}, {"boards", test.cases.size()}, {"catches", test.catches}});
    }
    json["uncaught"] = report.tests->uncaught;
    json["provably_smallest"] = report.tests->is_smallest;
  }
  return to_text(json);
}

}  // namespace firenet
