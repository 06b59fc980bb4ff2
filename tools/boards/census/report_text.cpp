#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "boards/census/report.hpp"
#include "boards/census/statistics.hpp"

namespace firenet {
namespace {

constexpr int kLongestBar = 40;

struct Column {
  std::string title;
  std::vector<std::string> cells;

  std::size_t width() const {
    std::size_t widest = title.size();
    for (const std::string& cell : cells) widest = std::max(widest, cell.size());
    return widest;
  }
};

// A line for each answer: the columns, the answer's share, and its bar.
std::string chart(std::vector<Column> columns, const Distribution& distribution) {
  const std::vector<mpq_class>& shares = distribution.probabilities;
  columns.insert(columns.begin(), {"answer", {}});
  columns.push_back({"probability", {}});
  for (std::size_t k = 0; k < shares.size(); ++k) {
    columns.front().cells.push_back(std::to_string(k));
    columns.back().cells.push_back(fmt::format("{:.6g}", to_double(shares[k])));
  }
  std::vector<std::string> lines(shares.size() + 1);
  for (const Column& column : columns) {
    const std::size_t width = column.width() + 2;
    lines[0] += fmt::format("{:>{}}", column.title, width);
    for (std::size_t k = 0; k < shares.size(); ++k) {
      lines[k + 1] += fmt::format("{:>{}}", column.cells[k], width);
    }
  }
  const double likeliest = to_double(std::ranges::max(shares));
  std::string text = lines[0] + '\n';
  for (std::size_t k = 0; k < shares.size(); ++k) {
    const auto bar = std::lround(kLongestBar * to_double(shares[k]) / likeliest);
    text += lines[k + 1] + (bar > 0 ? "  " : "") + std::string(bar, '#') + '\n';
  }
  return text + fmt::format("  mean {:.6f}, variance {:.6f}", to_double(distribution.mean),
                            to_double(distribution.variance));
}

std::string answers_text(const Census& census, bool show_walls) {
  std::vector<Column> columns = {{census.obstacles == Obstacles::walls ? "layouts" : "boards", {}}};
  for (const mpz_class& count : census.answers()) {
    columns[0].cells.push_back(with_commas(count.get_str()));
  }
  if (show_walls) {
    columns.push_back({"fewest walls*", {}});
    for (const int walls : fewest_walls(census)) columns[1].cells.push_back(std::to_string(walls));
  }
  return fmt::format("{}: {}^{} = {} {}\n{}, largest answer {}\n", to_string(census.shape),
                     census.base(), census.shape.cells(), with_commas(census.boards().get_str()),
                     census.noun(), chart(columns, distribution_of(census)),
                     columns[0].cells.size() - 1);
}

// A line for each number of walls, or for some evenly spaced ones where they are many.
std::string walls_text(const Census& census) {
  constexpr std::size_t kMostLines = 32;
  constexpr std::string_view kRow = "{:>8}{:>9}{:>11}{:>9}{:>10}\n";
  const std::size_t cells = census.shape.cells();
  const std::size_t step = (cells + kMostLines - 1) / kMostLines;
  std::string text =
      "  * of a board with exactly that answer\n\nThe answers by the number of walls; --format "
      "csv has every count\n" +
      fmt::format(kRow, "walls", "lowest", "commonest", "highest", "mean");
  for (std::size_t walls = 0; walls < cells + step; walls += step) {
    const std::vector<mpz_class>& counts = census.counts[std::min(walls, cells)];
    std::vector<std::size_t> answers;
    mpq_class sum;
    for (std::size_t k = 0; k < counts.size(); ++k) {
      if (counts[k] != 0) answers.push_back(k);
      sum += counts[k] * k;
    }
    text += fmt::format(
        kRow, std::min(walls, cells), answers.front(),
        std::ranges::max_element(counts) - counts.begin(), answers.back(),
        fmt::format("{:.3f}",
                    to_double(sum / std::accumulate(counts.begin(), counts.end(), mpz_class(0)))));
  }
  return text;
}

std::string densities_text(const Census& census, const std::vector<double>& densities) {
  if (densities.size() == 1) {
    return fmt::format("\n{} where each cell is a wall with probability {}\n{}\n",
                       to_string(census.shape), densities[0],
                       chart({}, distribution_at(census, exact_decimal(densities[0]))));
  }
  std::string text =
      fmt::format("\n{} by the probability that a cell is a wall\n{:>9}{:>12}{:>12}\n",
                  to_string(census.shape), "density", "mean", "variance");
  for (const double density : densities) {
    const Distribution distribution = distribution_at(census, exact_decimal(density));
    text += fmt::format("{:>9}{:>12.6f}{:>12.6f}\n", density, to_double(distribution.mean),
                        to_double(distribution.variance));
  }
  return text;
}

}  // namespace

std::string to_text(const CensusReport& report) {
  std::string text;
  for (const Census& census : report.spaces) {
    text += (text.empty() ? "" : "\n") + answers_text(census, report.show_walls);
    if (report.show_walls) text += walls_text(census);
    if (!report.densities.empty()) text += densities_text(census, report.densities);
  }
  return text;
}

}  // namespace firenet
