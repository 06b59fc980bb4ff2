// Sweep reports as text and as CSV.
#include <algorithm>
#include <ostream>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/numbers.hpp"
#include "base/text/rows.hpp"
#include "boards/formats/draw.hpp"
#include "commands/sweep/sweep.hpp"

namespace firenet {
namespace {

// The answers of larger boards are too many to list.
constexpr int kMostCellsForHistogram = 100;

double rate(const SolverResult& solver) {
  return solver.seconds > 0 ? static_cast<double>(solver.boards) / solver.seconds : 0;
}

std::string answers_summary(const ShapeResult& space) {
  if (space.boards == 0) return "";
  double sum = 0;
  for (const auto& [answer, boards] : space.answers) sum += answer * static_cast<double>(boards);
  return fmt::format(", answers {} to {}, mean {:.2f}", with_commas(space.answers.begin()->first),
                     with_commas(space.answers.rbegin()->first),
                     sum / static_cast<double>(space.boards));
}

// "  answers  0: 1  1: 1,303", wrapped so that it stays clear of the label.
std::string histogram_lines(const ShapeResult& space) {
  constexpr std::size_t kWidest = 100;
  const std::string label = "  answers";
  std::string text;
  std::string line = label;
  for (const auto& [answer, boards] : space.answers) {
    if (boards == 0) continue;
    const std::string entry = fmt::format("  {}: {}", answer, with_commas(boards));
    if (line.size() + entry.size() > kWidest)
      text += std::exchange(line, std::string(label.size(), ' ')) + '\n';
    line += entry;
  }
  return text + line + '\n';
}

std::string shapes_text(const SweepJob& job) {
  const ShapeResult& first = job.spaces[0];
  if (job.spaces.size() == 1 && first.shape.cells() <= kMostCellsForHistogram && first.boards > 0) {
    return fmt::format("{}: {}\n{}", to_string(first.shape), counted(first.boards, job.noun()),
                       histogram_lines(first));
  }
  const bool is_finished = job.is_finished();
  std::size_t width = 0;
  for (const ShapeResult& space : job.spaces) {
    width = std::max(width, to_string(space.shape).size() + with_commas(space.boards).size());
  }
  std::string text;
  for (const std::string_view noun = job.noun(); const ShapeResult& space : job.spaces) {
    if (space.boards == 0 && !is_finished) continue;
    const std::size_t padding =
        width - to_string(space.shape).size() - with_commas(space.boards).size();
    text += fmt::format("{}: {:{}}{}{}\n", to_string(space.shape), "", padding,
                        counted(space.boards, noun), answers_summary(space));
  }
  return text;
}

std::string timings_text(const std::vector<SolverResult>& solvers, std::string_view noun) {
  constexpr std::string_view kRow = "  {:<{}}{:>19}{:>12}{:>{}}{:>14}\n";
  std::size_t width = 12;
  for (const SolverResult& solver : solvers) width = std::max(width, solver.name.size());
  const std::size_t rate_width = std::max<std::size_t>(12, plural(noun).size() + 4);
  std::string text = fmt::format(kRow, "solver", width, plural(noun), "time", plural(noun) + "/s",
                                 rate_width, "mismatches");
  for (const SolverResult& solver : solvers) {
    text += fmt::format(kRow, solver.name, width, with_commas(solver.boards),
                        solver.seconds > 0 ? format_seconds(solver.seconds) : "-",
                        solver.seconds > 0 ? format_rate(rate(solver)) : "-", rate_width,
                        with_commas(solver.mismatches));
  }
  return text;
}

// A layout's index, or else the board.
std::string smallest_counterexample(const SolverResult& solver) {
  if (solver.counterexamples.empty()) return "";
  const Board& board = solver.counterexamples[0].board;
  return board.layout() ? std::to_string(board.layout()->index()) : on_one_line(board);
}

}  // namespace

std::string failed_functions(const SolverResult& solver) {
  std::vector<std::string> names;
  for (const auto& [name, function] : solver.functions) {
    if (function.mismatches != 0) names.push_back(name);
  }
  return names.empty() ? "" : fmt::format(" in {}", fmt::join(names, " and "));
}

std::string blame(const SolverResult& solver, std::string_view noun) {
  return fmt::format("{} is wrong on {}{}", solver.name, counted(solver.mismatches, noun),
                     failed_functions(solver));
}

std::string mismatches_text(const SolverResult& solver, std::string_view noun, std::size_t most) {
  if (solver.mismatches == 0) return "";
  const Mismatch& smallest = solver.counterexamples[0];
  if (solver.shrunk && solver.shrunk->board != smallest.board) {
    return fmt::format("{}. The smallest of them, shrunk:\n\n{}\n  Shrunk from {}\n\n",
                       blame(solver, noun), to_string(*solver.shrunk), short_line(smallest));
  }
  if (smallest.board.shape().cells() > kMostCellsOnShortLine) most = 1;
  std::string text = blame(solver, noun) + ". The smallest:\n\n";
  for (const Mismatch& found : solver.counterexamples | std::views::take(most))
    text += to_string(found) + '\n';
  return text;
}

std::ostream& operator<<(std::ostream& stream, const SweepResult& result) {
  ShapeResult total{Shape(1, 1)};
  for (const ShapeResult& shape : result.shapes) add_result(total, shape);
  for (const SolverResult& solver : total.solvers) stream << mismatches_text(solver, "board", 1);
  const char* finding = total.ok() ? "no mismatch" : "a solver is wrong";
  return stream << fmt::format("{}: {} in {}{}.\n", result.ok() ? "OK" : "FAILED", finding,
                               counted(total.boards, "board"),
                               result.is_complete ? "" : ", before the sweep was stopped");
}

std::string to_text(const SweepJob& job) {
  const std::vector<SolverResult> solvers = job.totals();
  const std::string text = shapes_text(job) + timings_text(solvers, job.noun());
  if (job.ok()) {
    const bool took_all =
        std::ranges::count(solvers, job.boards(), &SolverResult::boards) == std::ssize(solvers);
    return text + fmt::format("OK: no mismatch among {}{} solvers in {}.\n",
                              took_all ? "" : "up to ", solvers.size(), job.coverage_by_solver());
  }
  std::string mismatches;
  std::vector<std::string> wrong;
  for (const SolverResult& solver : solvers) {
    if (solver.mismatches != 0) wrong.push_back(blame(solver, job.noun()));
    mismatches += mismatches_text(solver, job.noun());
  }
  return fmt::format("{}\n{}FAILED: {}, in {}.\n", text, mismatches, fmt::join(wrong, " and "),
                     job.coverage_by_solver());
}

Rows rows_of(const SweepJob& job) {
  Rows rows{{"rows", "cols", "layouts", "complete", "solver", "seconds", "layouts_per_second",
             "mismatches", "smallest_counterexample", "answers", "shard", "sample", "seed", "space",
             "shrunk"}};
  const auto& sample = job.identity.scope.selection.sample;
  const std::string coverage = job.coverage();
  for (std::size_t part = 0; const ShapeResult& space : job.spaces) {
    const bool is_complete = job.is_complete(part++);
    const std::string answers = fmt::format("{}", fmt::join(dense_answers(space), " "));
    for (const SolverResult& solver : space.solvers) {
      rows.add({space.shape.rows(), space.shape.cols(), solver.boards,
                is_complete && solver.boards == space.boards, solver.name,
                Field(solver.seconds, "{:.9f}"), Field(rate(solver), "{:.0f}"), solver.mismatches,
                smallest_counterexample(solver), answers, job.shard ? to_string(*job.shard) : "",
                sample ? sample->size : Field(), sample ? sample->seed : Field(), coverage,
                solver.shrunk ? on_one_line(solver.shrunk->board) : ""});
    }
  }
  return rows;
}

}  // namespace firenet
