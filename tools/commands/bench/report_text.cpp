// The results of races as text and as CSV.
#include <algorithm>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "base/text/rows.hpp"
#include "boards/formats/draw.hpp"
#include "commands/bench/bench.hpp"
#include "commands/bench/ratios.hpp"
#include "commands/sweep/sweep.hpp"

namespace firenet::bench {
namespace {

std::string as_text(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

std::string failure_of(const Standing& standing) {
  if (!standing.is_wrong()) return standing.loss;
  const auto& [board, expected, actual] = standing.checked.counterexamples.at(0);
  return fmt::format("{} is wrong{}, and not ranked. {}", standing.solver,
                     failed_functions(standing.checked), mismatch_line(board, expected, actual));
}

// "sparse, wall density 0.05, 50x50"
std::string place_of(const Ranking& ranking) {
  const Point& point = ranking.point;
  if (point.size.empty()) return ranking.boards->description();
  return listed({point.series(), point.size});
}

std::string spread_text(const Standing& standing) {
  return fmt::format("±{:.0f}%", 100 * standing.spread());
}

std::string ratio_text(const Standing& standing, const Ranking& ranking, const Results& results) {
  const std::optional<double> ratio = ratio_of(standing, ranking, results);
  return ratio ? format_ratio(*ratio) : "-";
}

std::string memory_text(const Standing* standing) {
  const bool is_known = standing != nullptr && standing->peak_bytes != 0;
  return is_known ? format_bytes(static_cast<double>(standing->peak_bytes)) : "-";
}

std::string seen_text(const Ranking& ranking) {
  return counted(ranking.boards_seen(), "board") +
         (ranking.boards->are_repeated() ? " in all, repeated" : " in all");
}

// From the most boards in a solver's call at each point.
std::string manner_of_calls(const std::vector<std::uint64_t>& sizes) {
  const auto single = std::ranges::count(sizes, std::uint64_t{1});
  if (single == std::ssize(sizes)) return "one board at a time";
  const std::string many =
      fmt::format("up to {} boards at once", with_commas(std::ranges::max(sizes)));
  return single == 0 ? many
                     : fmt::format("{}, but one at {} of {} points", many, single, sizes.size());
}

std::string ranking_text(const Ranking& ranking, const Results& results) {
  constexpr std::string_view kRow = "  {:<{}}{:>12}{:>9}{:>{}}{:>15}\n";
  const std::string ratios = "time / " + results.baseline.value_or("fastest");
  std::size_t width = 12;
  for (const Standing& standing : ranking.standings)
    width = std::max(width, standing.solver.size());
  std::string text =
      fmt::format("Timed {}: {}\n", ranking.boards->manner(), ranking.boards->description());
  text += fmt::format(kRow, "solver", width, "a board", "spread", ratios, ratios.size() + 2,
                      "boards a call");
  for (const Standing& standing : ranking.standings) {
    text += standing.has_times()
                ? fmt::format(kRow, standing.solver, width, format_seconds(standing.median()),
                              spread_text(standing), ratio_text(standing, ranking, results),
                              ratios.size() + 2, with_commas(standing.boards_in_call))
                : fmt::format("  {}\n", printable(failure_of(standing)));
  }
  for (const Standing& one : ranking.standings) {
    if (one.peak_bytes != 0)
      text += fmt::format("  The peak memory of {} was {}.\n", one.solver, memory_text(&one));
  }
  return text + fmt::format("  Timed on {}.\n", seen_text(ranking));
}

std::string cell_text(const Standing* standing, const Ranking& ranking, const Results& results) {
  if (standing == nullptr) return "-";
  if (!standing->has_times()) return standing->is_wrong() ? "wrong" : "lost";
  const bool has_ratio = results.baseline && standing->solver != results.baseline;
  return fmt::format(
      "{} {:>4}{}", format_seconds(standing->median()), spread_text(*standing),
      has_ratio ? fmt::format(" {:>6}", ratio_text(*standing, ranking, results)) : "");
}

std::string series_text(const Series& series, const Results& results) {
  std::string text =
      series.name.empty() ? "Timed:\n" : fmt::format("Timed, {}:\n", printable(series.name));
  std::vector<std::vector<std::string>> lines = {{series.is_by_density ? "density" : "size"}};
  for (const Ranking* ranking : series.points) {
    text += fmt::format("  {}, {}; {}\n", ranking->boards->description(), ranking->boards->manner(),
                        seen_text(*ranking));
    lines.push_back({series.label_of(*ranking)});
  }
  lines.push_back({"exponent"});
  for (const std::string& solver : results.solvers) {
    if (!series.has(solver)) continue;
    lines[0].push_back(solver);
    for (std::size_t i = 0; const Ranking* ranking : series.points)
      lines[++i].push_back(cell_text(ranking->standing_of(solver), *ranking, results));
    const std::optional<double> exponent = series.exponent_of(solver);
    lines.back().push_back(exponent ? fmt::format("{:.2f}", *exponent) : "-");
    if (!results.plugins.contains(solver)) continue;
    lines[0].emplace_back("its peak memory");
    for (std::size_t i = 0; const Ranking* ranking : series.points)
      lines[++i].push_back(memory_text(ranking->standing_of(solver)));
    lines.back().emplace_back("-");
  }
  if (!series.has_exponents()) lines.pop_back();
  return fmt::format("{}\n{}\n", text, fmt::join(in_columns(lines, 1), "\n"));
}

std::string method_text(const Results& results, const std::vector<Series>& all) {
  std::string text =
      fmt::format("Times for a board: medians of {} on one thread, with their median deviations.\n",
                  repetitions_of(results));
  text += as_text(calling_lines(results));
  if (results.baseline) text += printable(ratio_line(results)) + '\n';
  if (std::ranges::any_of(all, &Series::has_exponents))
    text += "The times grow about as the cells to the power of the exponent.\n";
  if (std::ranges::any_of(results.rankings,
                          [](const Ranking& one) { return one.boards->are_repeated(); }))
    text +=
        "Where a space has too few boards, they were repeated. A processor learns their branches, "
        "so\nthose times can be too low.\n";
  text += "The answers of all timed boards were checked.\n";
  for (const auto& [name, build] : results.plugins)
    text += fmt::format("{}: {}\n", name, printable(build));
  return text;
}

std::string means_text(const Results& results) {
  const Means means = geometric_means(results);
  std::vector<std::vector<std::string>> lines;
  for (const auto& [solver, mean] : means.by_solver) lines.push_back({solver, format_ratio(mean)});
  std::string text = '\n' + title_of_means(results, means.points) + (lines.empty() ? ".\n" : ":\n");
  for (const std::string& line : in_columns(lines, 1)) text += line + '\n';
  return text;
}

// " It did worst in repetition 4, the last 120 boards of --sample 500." Repeated boards have no
// worst.
std::string worst_of(const Comparison& comparison, const Ranking& ranking) {
  if (ranking.boards->are_repeated()) return "";
  const std::string source = ranking.boards->source_of(static_cast<int>(comparison.worst));
  return fmt::format(" It did worst in repetition {}{}{}.", comparison.worst + 1,
                     source.empty() ? "" : ", ", source);
}

// "2.96x as long as old for 1,080 boards at 60x60"
std::string as_long_as(const Comparison& comparison, const Ranking& ranking, const Rules& rules) {
  return fmt::format("{} as long as {} for {} at {}", format_ratio(comparison.ratio),
                     rules.baseline.value(), counted(ranking.boards_seen(), "board"),
                     place_of(ranking));
}

std::string failed_line(const std::string& solver, const Comparison& comparison,
                        const Ranking& ranking, const Rules& rules) {
  std::string line = fmt::format("FAILED: {} takes {}, and the limit is {}x.", solver,
                                 as_long_as(comparison, ranking, rules), rules.max_ratio.value());
  if (comparison.finding == Comparison::Finding::in_doubt) {
    line += fmt::format(
        " That is in doubt: after {} timings of each board, the noise is still ±{:.2f}. If the "
        "plug-in is not random itself, try a quieter machine or more --repetitions.",
        ranking.passes, comparison.noise);
  }
  return line + worst_of(comparison, ranking);
}

std::string passed_line(const std::string& solver, const Results& results) {
  std::vector<std::pair<Comparison, const Ranking*>> points;
  std::uint64_t fewest = UINT64_MAX;
  for (const Ranking& ranking : results.rankings) {
    const Standing* standing = ranking.standing_of(solver);
    if (standing == nullptr || !standing->comparison) continue;
    points.emplace_back(*standing->comparison, &ranking);
    fewest = std::min(fewest, ranking.boards_seen());
  }
  const auto [highest, ranking] =
      std::ranges::max(points, {}, [](const auto& point) { return point.first.ratio; });
  std::string line =
      fmt::format("OK: {} is within {}x: it takes {}.{}", solver, results.max_ratio.value(),
                  as_long_as(highest, *ranking, results), worst_of(highest, *ranking));
  if (results.rankings.size() == 1) return line;
  return line + fmt::format(
                    " That is its highest ratio. The baseline takes {} of the {} points, and the "
                    "fewest boards at one were {}.",
                    points.size(), results.rankings.size(), with_commas(fewest));
}

std::vector<Field> row_of(const Standing& one, const Ranking& ranking, const Results& results) {
  const BoardSets& boards = *ranking.boards;
  const std::vector<Shape>& shapes = scope_of(boards.space()).shapes;
  const bool has_one_shape = std::ranges::count(shapes, shapes[0]) == std::ssize(shapes);
  const bool is_timed = one.has_times();
  const auto seconds = [&](auto which) {
    return is_timed ? Field(std::invoke(which, one), "{:.4g}") : Field();
  };
  const std::optional<double> ratio = ratio_of(one, ranking, results);
  const std::optional<double> exponent = exponent_at(results, ranking, one.solver);
  const auto plugin = results.plugins.find(one.solver);
  return {boards.space().description(), boards.name_of_manner(), one.solver,
          is_timed || one.is_wrong() ? is_timed : Field(), boards.size(),
          seconds(&Standing::median), is_timed ? Field(one.spread(), "{:.4f}") : Field(),
          seconds(&Standing::fastest), seconds(&Standing::slowest),
          // A ratio to a slow baseline can be tiny.
          ratio ? Field(*ratio, *ratio < 0.1 ? "{:.4g}" : "{:.3f}") : Field(),
          has_one_shape ? shapes[0].rows() : Field(), has_one_shape ? shapes[0].cols() : Field(),
          ranking.point.density, ranking.point.family, ranking.point.line, ranking.boards_seen(),
          boards.are_repeated(), failure_of(one),
          plugin != results.plugins.end() ? plugin->second : "",
          is_timed ? one.boards_in_call : Field(), seconds(&Standing::mean),
          results.unfinished != 0, one.peak_bytes != 0 ? one.peak_bytes : Field(),
          exponent ? Field(*exponent, "{:.3f}") : Field()};
}

}  // namespace

std::string repetitions_of(const Results& results) {
  return counted(results.rankings[0].timed.size(), "repetition");
}

std::vector<std::string> high_mean_lines(const Results& results) {
  std::vector<std::string> lines;
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& one : ranking.standings) {
      if (!one.has_high_mean()) continue;
      lines.push_back(fmt::format(
          "{} was far slower in some repetitions of {}: mean {}, median {}.", one.solver,
          place_of(ranking), format_seconds(one.mean), format_seconds(one.median())));
    }
  }
  return lines;
}

std::vector<std::string> calling_lines(const Results& results) {
  std::map<std::string, std::vector<std::string>> solvers_by_manner;
  for (const std::string& solver : results.solvers) {
    std::vector<std::uint64_t> sizes;
    for (const Ranking& ranking : results.rankings) {
      const Standing* standing = ranking.standing_of(solver);
      if (standing != nullptr && standing->has_times()) sizes.push_back(standing->boards_in_call);
    }
    if (!sizes.empty()) solvers_by_manner[manner_of_calls(sizes)].push_back(solver);
  }
  std::vector<std::string> lines;
  for (const auto& [manner, solvers] : solvers_by_manner)
    lines.push_back(fmt::format("Called with {}: {}.", manner, fmt::join(solvers, ", ")));
  if (lines.size() > 1)
    lines.emplace_back(
        "Many boards in a call can be far faster; --one-at-a-time calls all solvers alike.");
  return lines;
}

std::string ratio_line(const Results& results) {
  return fmt::format("Ratios are {}against {}.", results.max_ratio ? "of the total times, " : "",
                     results.baseline.value());
}

std::string title_of_means(const Results& results, std::size_t points) {
  if (points == 0)
    return "There is no geometric mean, since no point was finished by all the solvers to be "
           "compared";
  return fmt::format("Geometric mean of time / {}, over the {} of {} that all these finished",
                     results.baseline.value_or("fastest"), with_commas(points),
                     counted(results.rankings.size() + results.unfinished, "point"));
}

std::optional<std::string> partial_line(const Results& results) {
  if (results.unfinished == 0) return std::nullopt;
  return fmt::format("This report is partial: it was interrupted after {} of {} points.",
                     results.rankings.size(), results.rankings.size() + results.unfinished);
}

std::vector<std::string> failure_lines(const Results& results) {
  std::vector<std::string> lines;
  for (const std::string& solver : results.solvers) {
    bool was_wrong = false;
    for (const Ranking& ranking : results.rankings) {
      const Standing* standing = ranking.standing_of(solver);
      if (standing == nullptr || standing->has_times()) continue;
      if (!standing->is_wrong())
        lines.push_back(fmt::format("no time for {}: {}", place_of(ranking), standing->loss));
      if (standing->is_wrong() && !std::exchange(was_wrong, true))
        lines.push_back(failure_of(*standing));
    }
  }
  return lines;
}

std::vector<std::string> gate_lines(const Results& results) {
  std::vector<std::string> lines;
  if (!results.max_ratio) return lines;
  for (const std::string& line : failure_lines(results)) lines.push_back("FAILED: " + line);
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& one : ranking.standings) {
      if (one.comparison && one.comparison->finding != Comparison::Finding::within)
        lines.push_back(failed_line(one.solver, *one.comparison, ranking, results));
    }
  }
  if (results.unfinished != 0)
    lines.emplace_back("FAILED: the gate was interrupted before its last point.");
  if (!lines.empty()) return lines;
  for (const auto& [solver, build] : results.plugins) {
    if (solver != results.baseline) lines.push_back(passed_line(solver, results));
  }
  if (results.filter)
    lines.back() += fmt::format(" Only what matches '{}' was timed.", *results.filter);
  return lines;
}

std::string to_text(const Results& results) {
  const std::vector<Series> all = series_of(results);
  std::string text;
  if (all.empty()) {
    for (const Ranking& ranking : results.rankings) text += ranking_text(ranking, results) + '\n';
  } else {
    for (const Series& series : all) text += series_text(series, results) + '\n';
    for (const std::string& line : failure_lines(results))
      text += results.max_ratio ? "" : printable(line) + "\n\n";  // A gate's verdict has them.
  }
  const std::vector<std::string> high_means = high_mean_lines(results);
  if (!high_means.empty()) text += as_text(high_means) + '\n';
  text += method_text(results, all);
  if (results.is_suite()) text += means_text(results);
  if (const auto partial = partial_line(results)) text += '\n' + *partial + '\n';
  if (results.max_ratio) text += '\n';
  return text + as_text(gate_lines(results));
}

Rows rows_of(const Results& results) {
  Rows rows{{"space",          "timed",    "solver",      "right",       "boards_timed",
             "median_seconds", "spread",   "min_seconds", "max_seconds", "ratio",
             "rows",           "cols",     "density",     "family",      "name",
             "boards_seen",    "repeated", "failure",     "built_with",  "boards_a_call",
             "mean_seconds",   "partial",  "peak_bytes",  "exponent"}};
  for (const Ranking& ranking : results.rankings) {
    for (const Standing& one : ranking.standings) rows.add(row_of(one, ranking, results));
  }
  return rows;
}

Rows rows_for_paper(const Results& results) {
  const Rows all = rows_of(results);
  Rows few{{}, std::vector<std::vector<Field>>(all.rows.size())};
  for (const char* name :
       {"name", "rows", "cols", "density", "family", "timed", "solver", "median_seconds", "spread",
        "ratio", "boards_a_call", "peak_bytes", "exponent", "repeated", "partial", "failure"}) {
    const auto column = std::ranges::find(all.columns, name) - all.columns.begin();
    const auto is_silent = [&](const std::vector<Field>& row) {
      return row[column].text.empty() || row[column].text == "false";
    };
    if (std::ranges::all_of(all.rows, is_silent)) continue;
    few.columns.emplace_back(name);
    for (std::size_t i = 0; i < all.rows.size(); ++i) few.rows[i].push_back(all.rows[i][column]);
  }
  return few;
}

}  // namespace firenet::bench
