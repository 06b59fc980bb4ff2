// A census as text, CSV, JSON and a chart.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "base/text/chart.hpp"
#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "base/text/rows.hpp"
#include "boards/census/census.hpp"

namespace firenet {
namespace {

constexpr int kLongestBar = 40;

using Lines = std::vector<std::vector<std::string>>;

std::string values_of(CensusRule rule) { return rule == CensusRule::answer ? "answers" : "guards"; }
std::string axis_of(CensusRule rule) {
  return rule == CensusRule::answer ? "answer (blockhouses)" : "fewest guards";
}

// The lines have a title and then a line for each answer. Each gains the answer's share and its
// bar.
std::string chart(Lines cells, CensusRule rule, const Distribution& distribution) {
  const std::vector<mpq_class>& shares = distribution.probabilities;
  cells.resize(shares.size() + 1);
  cells[0].insert(cells[0].begin(), to_string(rule));
  cells[0].emplace_back("probability");
  for (std::size_t k = 0; k < shares.size(); ++k) {
    cells[k + 1].insert(cells[k + 1].begin(), std::to_string(k));
    cells[k + 1].push_back(fmt::format("{:.6g}", to_double(shares[k])));
  }
  const std::vector<std::string> lines = in_columns(cells, 0);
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
  Lines lines = {{census.obstacles == Obstacles::walls ? "layouts" : "boards"}};
  for (const mpz_class& count : census.answers()) lines.push_back({with_commas(count.get_str())});
  if (show_walls) {
    lines[0].emplace_back("fewest walls*");
    for (std::size_t line = 1; const int walls : fewest_walls(census))
      lines[line++].push_back(std::to_string(walls));
  }
  return fmt::format("{}: {}^{} = {} {}\n{}, {} {}\n", to_string(census.shape), census.base(),
                     census.shape.cells(), with_commas(census.boards().get_str()), census.noun(),
                     chart(lines, census.rule, distribution_of(census)),
                     census.rule == CensusRule::answer ? "largest answer" : "most guards",
                     lines.size() - 2);
}

// A line for each number of walls, or for some evenly spaced ones where they are many.
std::string walls_text(const Census& census) {
  constexpr std::size_t kMostLines = 32;
  constexpr std::string_view kRow = "{:>8}{:>9}{:>11}{:>9}{:>10}\n";
  const std::size_t cells = census.shape.cells();
  const std::size_t step = (cells + kMostLines - 1) / kMostLines;
  std::string text =
      fmt::format(
          "  * of a board with exactly that {}\n\nThe {} by the number of walls; --format csv has "
          "every count\n",
          census.rule == CensusRule::answer ? "answer" : "many guards", values_of(census.rule)) +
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
    return fmt::format(
        "\n{} where each cell is a wall with probability {}\n{}\n", to_string(census.shape),
        densities[0], chart({}, census.rule, distribution_at(census, exact_decimal(densities[0]))));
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

namespace {

// Census reports as CSV and as JSON.

// Each adds a row for every answer that occurs, which begins with `start`.
void add_answers(Rows& rows, const std::vector<Field>& start,
                 const std::vector<mpz_class>& counts) {
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] == 0) continue;
    std::vector<Field>& row = rows.rows.emplace_back(start);
    row.insert(row.end(), {k, {Field::Type::large, counts[k].get_str()}});
  }
}

void add_answers(Rows& rows, const std::vector<Field>& start, const Distribution& distribution) {
  for (std::size_t k = 0; k < distribution.probabilities.size(); ++k) {
    const mpq_class& share = distribution.probabilities[k];
    if (share == 0) continue;
    std::vector<Field>& row = rows.rows.emplace_back(start);
    row.insert(row.end(),
               {k, Field(to_double(share)), share.get_str(), Field(to_double(distribution.mean))});
  }
}

template <class Number>
Json as_strings(const std::vector<Number>& numbers) {
  Json list = Json::array();
  for (const Number& number : numbers) list.push_back(number.get_str());
  return list;
}

void add_moments(Json& json, const Distribution& distribution) {
  json["mean"] = to_double(distribution.mean);
  json["variance"] = to_double(distribution.variance);
  json["exact_mean"] = distribution.mean.get_str();
  json["exact_variance"] = distribution.variance.get_str();
}

Json density_json(const Census& census, double density) {
  const Distribution distribution = distribution_at(census, exact_decimal(density));
  Json json = {{"p", density}};
  for (const mpq_class& share : distribution.probabilities) {
    json["probabilities"].push_back(to_double(share));
  }
  json["exact_probabilities"] = as_strings(distribution.probabilities);
  add_moments(json, distribution);
  return json;
}

}  // namespace

Rows rows_of(const CensusReport& report) {
  const std::string measure = to_string(report.options.rule);
  Rows rows{{"rows", "cols", measure, "count"}};
  if (report.show_walls) rows.columns = {"rows", "cols", "walls", measure, "count"};
  if (!report.densities.empty())
    rows.columns = {"rows", "cols", "density", measure, "probability", "exact_probability", "mean"};
  for (const Census& census : report.spaces) {
    const int height = census.shape.rows();
    const int width = census.shape.cols();
    if (!report.densities.empty()) {
      for (const double density : report.densities)
        add_answers(rows, {height, width, Field(density)},
                    distribution_at(census, exact_decimal(density)));
    } else if (report.show_walls) {
      for (std::size_t walls = 0; walls < census.counts.size(); ++walls)
        add_answers(rows, {height, width, walls}, census.counts[walls]);
    } else {
      add_answers(rows, {height, width}, census.answers());
    }
  }
  return rows;
}

std::string to_json(const CensusReport& report) {
  Json spaces = Json::array();
  for (const Census& census : report.spaces) {
    const std::vector<mpz_class> answers = census.answers();
    Json json = {{"rows", census.shape.rows()},
                 {"cols", census.shape.cols()},
                 {"layouts", census.boards().get_str()},
                 {"answers", as_strings(answers)},
                 {"largest_answer", answers.size() - 1}};
    if (census.obstacles != Obstacles::walls) json["with_holes"] = true;
    if (census.obstacles == Obstacles::holes) json["walls"] = 0;
    add_moments(json, distribution_of(census));
    if (report.show_walls) {
      for (const auto& counts : census.counts) json["by_walls"].push_back(as_strings(counts));
      json["fewest_walls"] = fewest_walls(census);
    }
    if (report.densities.size() == 1) json["density"] = density_json(census, report.densities[0]);
    for (const double density : report.densities)
      json["densities"].push_back(density_json(census, density));
    spaces.push_back(std::move(json));
  }
  return to_text(Json{
      {"version", kJsonVersion}, {"measure", to_string(report.options.rule)}, {"spaces", spaces}});
}

namespace {

// For each shape: the distribution of its answers, and what else the report has.

void draw_distribution(Chart& chart, const std::string& title, CensusRule rule,
                       const Distribution& distribution) {
  std::vector<ChartPoint> bars;
  for (double answer = 0; const mpq_class& share : distribution.probabilities)
    bars.push_back({answer++, to_double(share)});
  chart.add_bars({title,
                  fmt::format("Mean {:.4f}, variance {:.4f}", to_double(distribution.mean),
                              to_double(distribution.variance)),
                  axis_of(rule), "probability"},
                 bars);
}

void draw_wall_map(Chart& chart, const Census& census) {
  std::vector<MapCell> cells;
  for (double walls = 0; const std::vector<mpz_class>& counts : census.counts) {
    const mpz_class all = std::accumulate(counts.begin(), counts.end(), mpz_class(0));
    for (double answer = 0; const mpz_class& count : counts) {
      if (count != 0) cells.push_back({walls, answer, to_double(mpq_class(count) / all)});
      ++answer;
    }
    ++walls;
  }
  chart.add_map({to_string(census.shape) + ": walls against " + values_of(census.rule),
                 "A cell is coloured if such a layout exists.", "walls", axis_of(census.rule)},
                cells, "share among as many walls", Chart::Scale::linear);
}

void draw_curve(Chart& chart, const Census& census, std::vector<double> densities) {
  std::ranges::sort(densities);
  Curve means{"", 0, {}};
  for (const double density : densities)
    means.points.push_back(
        {density, to_double(distribution_at(census, exact_decimal(density)).mean)});
  chart.add_curves(
      {fmt::format("{}: the mean {} by wall density", to_string(census.shape),
                   to_string(census.rule)),
       "Each dot is exact.", "probability that a cell is a wall", "mean " + to_string(census.rule)},
      {means}, Chart::Scale::linear, Chart::Scale::linear);
}

void draw_means(Chart& chart, const std::vector<Census>& spaces) {
  std::vector<MapCell> cells;
  for (const Census& census : spaces)
    cells.push_back({static_cast<double>(census.shape.cols()),
                     static_cast<double>(census.shape.rows()),
                     to_double(distribution_of(census).mean)});
  const std::string mean = "mean " + to_string(spaces[0].rule);
  chart.add_map(
      {"The " + mean + " of each shape",
       "The other panels are of the largest shape. CSV and JSON have all.", "columns", "rows"},
      cells, mean, Chart::Scale::linear);
}

}  // namespace

std::string to_svg(const CensusReport& report) {
  Chart chart;
  constexpr std::size_t kMostShapesInFull = 9;
  std::span shown(report.spaces);
  if (shown.size() > kMostShapesInFull) {
    draw_means(chart, report.spaces);
    shown = shown.last(1);
  }
  for (const Census& census : shown) {
    const std::string shape = to_string(census.shape);
    draw_distribution(chart,
                      fmt::format("{}: the {} of all {}^{} {}", shape, values_of(census.rule),
                                  census.base(), census.shape.cells(), census.noun()),
                      census.rule, distribution_of(census));
    if (report.show_walls) draw_wall_map(chart, census);
    if (report.densities.size() == 1) {
      draw_distribution(chart,
                        fmt::format("{}: the {} at wall density {}", shape, values_of(census.rule),
                                    report.densities[0]),
                        census.rule, distribution_at(census, exact_decimal(report.densities[0])));
    }
    if (report.densities.size() > 1) draw_curve(chart, census, report.densities);
  }
  return chart.to_svg("A census of Fire Net " + report.spaces.front().noun());
}

}  // namespace firenet
