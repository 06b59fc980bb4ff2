#include "commands/sweep/suite.hpp"

#include <algorithm>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "boards/formats/draw.hpp"

namespace firenet {

void SweepSuite::add(const std::string& line, const Space& space) {
  require_at_most(space, 40, "a line of a suite");
  if (space.size() == 0) throw input_error("there is no board among {}", space.description());
  if (lines_.empty() || lines_.back() != line) lines_.push_back(line);
  for (const Part& part : parts_of(space))
    parts_.emplace(part.shape.cells(), std::pair(line, part));
}

bool SweepSuite::is_swept(const Part& part) const {
  return tested_.empty() || std::ranges::any_of(tested_, [&](const ChosenSolver& one) {
           return takes(*one.solver, part);
         });
}

Space SweepSuite::space() const {
  std::vector<Part> swept;
  for (const auto& [cells, entry] : parts_) {
    if (is_swept(entry.second)) swept.push_back(entry.second);
  }
  for (const ChosenSolver& one : tested_) {
    if (std::ranges::none_of(swept, [&](const Part& part) { return takes(*one.solver, part); }))
      require_takes(*one.solver, parts_.begin()->second.second);
  }
  return joined(swept, "");
}

SweepSuite::Tally SweepSuite::tally(const SweepJob& job, const std::string& line,
                                    const std::optional<std::string>& solver) const {
  const auto tested = std::ranges::find(
      tested_, solver, [](const ChosenSolver& one) { return std::optional(one.solver->name()); });
  Tally tally;
  std::size_t next = 0;
  for (const auto& [cells, entry] : parts_) {
    const auto& [its_line, part] = entry;
    const std::size_t i = is_swept(part) ? next++ : next;
    if (its_line != line) continue;
    if (tested != tested_.end() && !takes(*tested->solver, part)) {
      tally.skipped += part.ranks;
      continue;
    }
    if (!is_swept(part)) continue;
    tally.is_finished &= job.visited[i].ranks == part.ranks;
    for (const SolverResult& result : job.spaces[i].solvers) {
      if (result.name == solver.value_or(result.name)) add_result(tally.found, result);
    }
    tally.boards = solver ? tally.found.boards : tally.boards + job.spaces[i].boards;
  }
  return tally;
}

void SweepSuite::require_boards(const SweepJob& job) const {
  for (const std::string& line : lines_) {
    const bool was_swept = std::ranges::any_of(parts_, [&](const auto& entry) {
      return entry.second.first == line && is_swept(entry.second.second);
    });
    if (was_swept && tally(job, line, std::nullopt).boards == 0)
      throw input_error("the filter of the line {} in {} keeps no board to sweep", line, name_);
  }
  for (const ChosenSolver& one : tested_) {
    const std::string& solver = one.solver->name();
    if (std::ranges::all_of(
            lines_, [&](const std::string& line) { return tally(job, line, solver).boards == 0; }))
      throw input_error("the filters in {} keep no board that {} takes", name_, solver);
  }
}

namespace {

// "ok", or what is amiss in a line.
std::string result_of(const SuiteReport& report, const std::string& line,
                      const std::vector<SolverResult>& solvers) {
  std::vector<std::string> words;
  for (const SolverResult& solver : solvers) {
    const SweepSuite::Tally tally = report.suite.tally(report.job, line, solver.name);
    if (tally.found.mismatches != 0) {
      words.push_back(fmt::format("{} is wrong on {}, the smallest of {}", solver.name,
                                  with_commas(tally.found.mismatches),
                                  to_string(tally.found.counterexamples[0].board.shape())));
    }
    if (tally.skipped != 0)
      words.push_back(fmt::format("{} skips {}", solver.name, with_commas(tally.skipped)));
  }
  const SweepSuite::Tally all = report.suite.tally(report.job, line, std::nullopt);
  if (!all.is_finished) {
    words.emplace_back(all.boards == 0 ? "not reached" : "not finished");
  } else if (all.boards != 0 && all.found.mismatches == 0) {
    words.insert(words.begin(), "ok");
  }
  return fmt::format("{}", fmt::join(words, "; "));
}

std::string verdict_of(const SuiteReport& report) {
  const SweepSuite& suite = report.suite;
  const std::string covered =
      fmt::format("{} of the suite {}", counted(report.job.boards(), "board"), suite.name());
  std::vector<std::string> faults;
  for (const SolverResult& solver : report.job.totals()) {
    if (solver.mismatches != 0) faults.push_back(blame(solver, "board"));
  }
  if (!report.failure.empty()) faults.push_back(report.failure);
  std::string verdict = report.ok()
                            ? fmt::format("OK: no mismatch in {}.", covered)
                            : fmt::format("FAILED: {}, in {}{}.", fmt::join(faults, " and "),
                                          report.job.is_finished() ? "" : "the first ", covered);
  for (const ChosenSolver& one : suite.tested()) {
    std::vector<std::string> lines;
    std::uint64_t skipped = 0;
    for (const std::string& line : suite.lines()) {
      const std::uint64_t more = suite.tally(report.job, line, one.solver->name()).skipped;
      if (more != 0) lines.push_back(line);
      skipped += more;
    }
    if (skipped == 0) continue;
    verdict += fmt::format(" But {} takes only {}, and so skipped {}, in {}.", one.solver->name(),
                           to_string(one.solver->limits()), counted(skipped, "board"),
                           fmt::join(lines, ", "));
  }
  return verdict;
}

}  // namespace

std::string to_text(const SuiteReport& report) {
  const std::vector<SolverResult> solvers = report.job.totals();
  std::vector<std::vector<std::string>> counts = {{"line", "boards"}};
  std::vector<std::string> results = {"result"};
  for (const std::string& line : report.suite.lines()) {
    counts.push_back(
        {printable(line), with_commas(report.suite.tally(report.job, line, std::nullopt).boards)});
    results.push_back(result_of(report, line, solvers));
  }
  std::string text;
  for (std::size_t i = 0; const std::string& start : in_columns(counts, 1))
    text += fmt::format("{}  {}\n", start, results[i++]);
  text += '\n';
  for (const SolverResult& solver : solvers) text += mismatches_text(solver, "board", 1);
  return text + printable(verdict_of(report)) + '\n';
}

Rows rows_of(const SuiteReport& report) {
  Rows rows{
      {"name", "solver", "boards", "skipped", "finished", "mismatches", "smallest_counterexample"}};
  const std::vector<SolverResult> solvers = report.job.totals();
  for (const std::string& line : report.suite.lines()) {
    for (const SolverResult& solver : solvers) {
      const auto [boards, skipped, is_finished, found] =
          report.suite.tally(report.job, line, solver.name);
      if (boards == 0 && skipped == 0 && is_finished) continue;
      rows.add({line, solver.name, boards, skipped, is_finished, found.mismatches,
                found.mismatches == 0 ? "" : on_one_line(found.counterexamples[0].board)});
    }
  }
  return rows;
}

std::string to_json(const SuiteReport& report) {
  Json json = {{"version", kJsonVersion},       {"kind", "suite"},
               {"suite", report.suite.name()},  {"ok", report.ok()},
               {"verdict", verdict_of(report)}, {"rows", json_of(rows_of(report))}};
  for (const SolverResult& solver : report.job.totals())
    json["solvers"].push_back(json_of(solver, std::nullopt));
  return to_text(json);
}

}  // namespace firenet
