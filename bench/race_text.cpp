// The results of races as text and as CSV.
#include <fmt/format.h>

#include "bench/race.hpp"
#include "formats/draw.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"

namespace firenet::bench {
namespace {

std::string wrong_line(const Standing& standing) {
  const auto& [board, expected, actual] = standing.mismatch.value();
  return fmt::format("{} is wrong, and not ranked. {}", standing.solver,
                     mismatch_line(board, expected, actual));
}

std::string ranking_text(const Ranking& ranking) {
  constexpr std::string_view kRow = "  {:<{}}{:>12}{:>9}{:>16}{:>15}\n";
  std::size_t width = 12;
  for (const Standing& standing : ranking.standings)
    width = std::max(width, standing.solver.size());
  std::string text = fmt::format("Timed {}: {}\n", ranking.manner(), ranking.space);
  text += fmt::format(kRow, "solver", width, "a board", "spread", "time / fastest", "boards timed");
  for (const Standing& standing : ranking.standings) {
    text += standing.mismatch
                ? fmt::format("  {}\n", wrong_line(standing))
                : fmt::format(kRow, standing.solver, width, format_seconds(standing.median()),
                              fmt::format("±{:.0f}%", 100 * standing.spread()),
                              format_ratio(standing.median() / ranking.standings[0].median()),
                              with_commas(standing.boards));
  }
  return text;
}

}  // namespace

std::vector<std::string> wrong_solvers(const Results& results) {
  std::vector<std::string> lines;
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& standing : ranking.standings) {
      if (standing.mismatch) lines.push_back(wrong_line(standing));
    }
  }
  return lines;
}

std::string to_text(const Results& results) {
  std::string text;
  for (const Ranking& ranking : results.rankings) text += ranking_text(ranking) + '\n';
  return text + fmt::format(
                    "Medians of {} repetitions on one thread, with their median deviations.\n"
                    "The answers of all timed boards were checked.\n",
                    results.repetitions);
}

std::string to_csv(const Results& results) {
  std::string text =
      "space,timed,solver,right,boards_timed,median_seconds,spread,min_seconds,max_seconds,ratio\n";
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& one : ranking.standings) {
      text += fmt::format("{},{},{},{},{},", csv_field(ranking.space),
                          ranking.in_runs ? "runs" : "lone", csv_field(one.solver), !one.mismatch,
                          one.boards);
      text += one.mismatch ? ",,,,\n"
                           : fmt::format("{:.4g},{:.4f},{:.4g},{:.4g},{:.3f}\n", one.median(),
                                         one.spread(), one.seconds.front(), one.seconds.back(),
                                         one.median() / ranking.standings[0].median());
    }
  }
  return text;
}

}  // namespace firenet::bench
