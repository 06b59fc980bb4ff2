// The results of races as text and as CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/race.hpp"
#include "bench/series.hpp"
#include "formats/draw.hpp"
#include "sweep/report.hpp"
#include "text/columns.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"

namespace firenet::bench {
namespace {

std::string wrong_line(const Standing& standing) {
  const auto& [board, expected, actual] = standing.checked.counterexamples.at(0);
  return fmt::format("{} is wrong{}, and not ranked. {}", standing.solver,
                     failed_functions(standing.checked), mismatch_line(board, expected, actual));
}

std::string spread_text(const Standing& standing) {
  return fmt::format("±{:.0f}%", 100 * standing.spread());
}

std::string ranking_text(const Ranking& ranking) {
  constexpr std::string_view kRow = "  {:<{}}{:>12}{:>9}{:>16}\n";
  std::size_t width = 12;
  for (const Standing& standing : ranking.standings)
    width = std::max(width, standing.solver.size());
  std::string text = fmt::format("Timed {}: {}\n", ranking.manner(), ranking.boards->description());
  text += fmt::format(kRow, "solver", width, "a board", "spread", "time / fastest");
  for (const Standing& standing : ranking.standings) {
    text += standing.is_wrong()
                ? fmt::format("  {}\n", wrong_line(standing))
                : fmt::format(kRow, standing.solver, width, format_seconds(standing.median()),
                              spread_text(standing),
                              format_ratio(standing.median() / ranking.standings[0].median()));
  }
  return text;
}

std::string cell_text(const Standing* standing) {
  if (standing == nullptr) return "-";
  if (standing->is_wrong()) return "wrong";
  return fmt::format("{} {:>4}", format_seconds(standing->median()), spread_text(*standing));
}

std::string series_text(const Series& series, const std::vector<std::string>& solvers) {
  std::string text = series.name.empty() ? "Timed:\n" : fmt::format("Timed, {}:\n", series.name);
  std::vector<std::vector<std::string>> lines = {{"size"}};
  for (const Ranking* ranking : series.points) {
    text += fmt::format("  {}, {}\n", ranking->boards->description(), ranking->manner());
    lines.push_back({ranking->point.size});
  }
  lines.push_back({"exponent"});
  for (const std::string& solver : solvers) {
    lines[0].push_back(solver);
    for (std::size_t i = 0; const Ranking* ranking : series.points)
      lines[++i].push_back(cell_text(ranking->standing_of(solver)));
    const std::optional<double> exponent = exponent_of(series.curve_of(solver));
    lines.back().push_back(exponent ? fmt::format("{:.2f}", *exponent) : "-");
  }
  if (series.points.size() == 1) lines.pop_back();
  return fmt::format("{}\n{}\n", text, fmt::join(in_columns(lines, 1), "\n"));
}

// The columns rows, cols, density and family. Boards of several shapes have no rows or cols.
std::string point_fields(const Ranking& ranking) {
  const std::vector<Shape>& shapes = scope_of(ranking.boards->space()).shapes;
  const bool has_one = std::ranges::count(shapes, shapes[0]) == std::ssize(shapes);
  return fmt::format("{},{},{}",
                     has_one ? fmt::format("{},{}", shapes[0].rows(), shapes[0].cols()) : ",",
                     csv_field(ranking.point.density), ranking.point.family);
}

}  // namespace

std::vector<std::string> wrong_solvers(const Results& results) {
  std::vector<std::string> lines;
  for (const std::string& solver : results.solvers) {
    for (const Ranking& ranking : results.rankings) {
      const Standing* standing = ranking.standing_of(solver);
      if (standing == nullptr || !standing->is_wrong()) continue;
      lines.push_back(wrong_line(*standing));
      break;
    }
  }
  return lines;
}

std::string to_text(const Results& results) {
  const std::vector<Series> all = series_of(results);
  std::string text;
  if (all.empty()) {
    for (const Ranking& ranking : results.rankings) text += ranking_text(ranking) + '\n';
  } else {
    for (const Series& series : all) text += series_text(series, results.solvers) + '\n';
    for (const std::string& line : wrong_solvers(results)) text += line + "\n\n";
  }
  text +=
      fmt::format("Times for a board: medians of {} on one thread, with their median deviations.\n",
                  results.repetitions());
  if (!all.empty() && all[0].points.size() > 1)
    text += "The times grow about as the cells to the power of the exponent.\n";
  return text + "The answers of all timed boards were checked.\n";
}

std::string to_csv(const Results& results) {
  std::string text =
      "space,timed,solver,right,boards_timed,median_seconds,spread,min_seconds,max_seconds,ratio,"
      "rows,cols,density,family\n";
  for (const Ranking& ranking : results.rankings) {
    const BoardSets& boards = *ranking.boards;
    for (const Standing& one : ranking.standings) {
      text += fmt::format("{},{},{},{},{},", csv_field(boards.space().description()),
                          boards.are_in_runs() ? "runs" : "lone", csv_field(one.solver),
                          !one.is_wrong(), boards.size());
      text += one.is_wrong() ? ",,,,,"
                             : fmt::format("{:.4g},{:.4f},{:.4g},{:.4g},{:.3f},", one.median(),
                                           one.spread(), one.seconds.front(), one.seconds.back(),
                                           one.median() / ranking.standings[0].median());
      text += point_fields(ranking) + '\n';
    }
  }
  return text;
}

}  // namespace firenet::bench
