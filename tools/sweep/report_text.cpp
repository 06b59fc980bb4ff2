// Sweep reports as text and as CSV.
#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/histogram_lines.hpp"
#include "io/numbers.hpp"
#include "sweep/report.hpp"

namespace firenet {
namespace {

double rate(const SpaceReport& space, const SolverReport& solver) {
  return solver.seconds > 0 ? static_cast<double>(space.layouts) / solver.seconds : 0;
}

// Says plainly when the layouts are not the whole space.
std::string extent(const Report& report, std::uint64_t layouts) {
  const std::string count = counted(layouts, "layout");
  const std::string sample = report.sample ? fmt::format("seed {}", report.sample->seed) : "";
  if (report.shard) {
    return fmt::format("{} in shard {}{}", count, to_string(*report.shard),
                       report.sample ? " of a sample (" + sample + ")" : "");
  }
  return report.sample ? fmt::format("a sample of {} ({})", count, sample) : "all " + count;
}

std::string blame(const SolverReport& solver) {
  return fmt::format("{} is wrong on {}", solver.name, counted(solver.mismatches, "layout"));
}

std::string space_text(const Report& report, const SpaceReport& space) {
  constexpr std::string_view kRow = "  {:<14}{:>12}{:>12}{:>16}\n";
  std::string text = fmt::format("{}: {}\n", to_string(space.shape), extent(report, space.layouts));
  if (space.layouts == 0) return text;
  text += histogram_lines("  answers", space.answers, std::identity());
  text += fmt::format(kRow, "solver", "time", "layouts/s", "mismatches");
  for (const SolverReport& solver : space.solvers) {
    text += fmt::format(kRow, solver.name, format_seconds(solver.seconds),
                        format_rate(rate(space, solver)), with_commas(solver.mismatches));
  }
  return text;
}

// Each solver's results over all shapes, with the smallest counterexamples of them all.
std::vector<SolverReport> totals(const Report& report) {
  std::vector<SolverReport> totals;
  for (const SpaceReport& space : report.spaces) {
    for (const SolverReport& solver : space.solvers) {
      auto total = std::ranges::find(totals, solver.name, &SolverReport::name);
      if (total == totals.end()) total = totals.insert(total, {solver.name});
      total->mismatches += solver.mismatches;
      for (const Counterexample& found : solver.counterexamples) {
        keep_if_small(total->counterexamples, found);
      }
    }
  }
  return totals;
}

std::string csv_field(const std::string& text) {
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string mismatches_text(const SolverReport& solver) {
  if (solver.mismatches == 0) return "";
  std::string text = blame(solver) + ". The smallest:\n\n";
  for (const Counterexample& found : solver.counterexamples) text += to_string(found) + '\n';
  return text;
}

std::string to_text(const Report& report) {
  std::string text;
  for (const SpaceReport& space : report.spaces) text += space_text(report, space) + '\n';

  const std::vector<SolverReport> solvers = totals(report);
  std::vector<std::string> wrong;
  for (const SolverReport& solver : solvers) {
    if (solver.mismatches != 0) wrong.push_back(blame(solver));
    text += mismatches_text(solver);
  }
  const std::string swept =
      fmt::format("{} of {}", extent(report, report.layouts_done()),
                  report.spaces.size() == 1 ? to_string(report.spaces[0].shape)
                                            : counted(report.spaces.size(), "shape"));
  if (!wrong.empty())
    return text + fmt::format("FAILED: {}, in {}.\n", fmt::join(wrong, " and "), swept);
  return text + fmt::format("OK: no mismatch among {} solvers in {}.\n", solvers.size(), swept);
}

std::string to_csv(const Report& report) {
  std::string text =
      "rows,cols,layouts,complete,solver,seconds,layouts_per_second,mismatches,"
      "smallest_counterexample,answers,shard,sample,seed\n";
  const std::string part = fmt::format(
      "{},{}", report.shard ? to_string(*report.shard) : "",
      report.sample ? fmt::format("{},{}", report.sample->size, report.sample->seed) : ",");
  for (const SpaceReport& space : report.spaces) {
    for (const SolverReport& solver : space.solvers) {
      const auto& found = solver.counterexamples;
      text += fmt::format("{},{},{},{},{},{:.9f},{:.0f},{},{},{},{}\n", space.shape.rows(),
                          space.shape.cols(), space.layouts, report.is_complete(space),
                          csv_field(solver.name), solver.seconds, rate(space, solver),
                          solver.mismatches,
                          found.empty() ? "" : std::to_string(found[0].layout.index()),
                          fmt::join(space.answers, " "), part);
    }
  }
  return text;
}

}  // namespace firenet
