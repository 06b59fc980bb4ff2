#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "census/board_count.hpp"
#include "census/report.hpp"
#include "census/statistics.hpp"
#include "text/histogram_lines.hpp"
#include "text/numbers.hpp"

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
  std::vector<Column> columns = {{"layouts", {}}};
  for (const mpz_class& count : census.answers()) {
    columns[0].cells.push_back(with_commas(count.get_str()));
  }
  if (show_walls) {
    columns.push_back({"fewest walls", {}});
    for (const int walls : fewest_walls(census)) columns[1].cells.push_back(std::to_string(walls));
  }
  return fmt::format("{}: 2^{} = {} layouts\n{}, largest answer {}\n", to_string(census.shape),
                     census.shape.cells(),
                     with_commas(count_boards(census.shape.cells()).get_str()),
                     chart(columns, distribution_of(census)), columns[0].cells.size() - 1);
}

std::string walls_text(const Census& census) {
  std::string text = "\n   walls  answer: layouts\n";
  for (std::size_t walls = 0; walls < census.counts.size(); ++walls) {
    text += histogram_lines(fmt::format("{:8}", walls), census.counts[walls],
                            [](const mpz_class& count) { return count.get_str(); });
  }
  return text;
}

}  // namespace

std::string to_text(const CensusReport& report) {
  std::string text;
  for (const Census& census : report.spaces) {
    text += (text.empty() ? "" : "\n") + answers_text(census, report.show_walls);
    if (report.show_walls) text += walls_text(census);
    if (report.density) {
      text += fmt::format("\n{} where each cell is a wall with probability {}\n{}\n",
                          to_string(census.shape), *report.density,
                          chart({}, distribution_at(census, exact_decimal(*report.density))));
    }
  }
  return text;
}

}  // namespace firenet
