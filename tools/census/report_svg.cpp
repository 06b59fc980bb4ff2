// For each shape: the distribution of its answers, and what else the report has.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "census/report.hpp"
#include "census/statistics.hpp"
#include "text/svg_canvas.hpp"

namespace firenet {
namespace {

constexpr double kPlotLeft = 70;
constexpr double kPlotWidth = 560;
constexpr double kPlotHeight = 220;
constexpr double kPanelHeight = kPlotHeight + 100;

struct ChartAxis {
  std::string title;
  double low;
  double high;

  // 1, 2 or 5 times a power of ten. Where the axis counts, it is whole.
  double tick() const {
    const double power = std::pow(10.0, std::floor(std::log10((high - low) / 8)));
    const double rough = (high - low) / 8 / power;
    return std::max(low < 0 ? 1.0 : 0.0, power * (rough <= 1   ? 1
                                                  : rough <= 2 ? 2
                                                  : rough <= 5 ? 5
                                                               : 10));
  }
};

class Panel {
 public:
  Panel(SvgCanvas& canvas, double top, const std::string& title, const std::string& note,
        ChartAxis across, ChartAxis up)
      : bottom_(top + 50 + kPlotHeight), across_(std::move(across)), up_(std::move(up)) {
    canvas.title(12, top + 20, title);
    canvas.note(12, top + 37, note);
    for (int i = 0; i * up_.tick() <= up_.high; ++i) {
      canvas.line(kPlotLeft, y(i * up_.tick()), kPlotLeft + kPlotWidth, y(i * up_.tick()),
                  SvgCanvas::kGrid);
      canvas.text(kPlotLeft - 6, y(i * up_.tick()) + 4, fmt::format("{:g}", i * up_.tick()), "end");
    }
    for (int i = 0; i * across_.tick() <= across_.high + 1e-9; ++i) {
      canvas.text(x(i * across_.tick()), bottom_ + 16, fmt::format("{:g}", i * across_.tick()),
                  "middle");
    }
    canvas.text(kPlotLeft + kPlotWidth / 2, bottom_ + 35, across_.title, "middle");
    canvas.upright_text(22, bottom_ - kPlotHeight / 2, up_.title);
  }

  double x(double value) const {
    return kPlotLeft + kPlotWidth * (value - across_.low) / (across_.high - across_.low);
  }
  double y(double value) const {
    return bottom_ - kPlotHeight * (value - up_.low) / (up_.high - up_.low);
  }

 private:
  double bottom_;
  ChartAxis across_;
  ChartAxis up_;
};

ChartAxis counting_axis(const char* title, std::size_t values) {
  return {title, -0.5, static_cast<double>(values) - 0.5};
}

void draw_distribution(SvgCanvas& canvas, double top, const std::string& title,
                       const Distribution& distribution) {
  const std::vector<mpq_class>& shares = distribution.probabilities;
  const Panel panel(canvas, top, title,
                    fmt::format("Mean {:.4f}, variance {:.4f}", to_double(distribution.mean),
                                to_double(distribution.variance)),
                    counting_axis("answer (blockhouses)", shares.size()),
                    {"probability", 0, 1.08 * to_double(std::ranges::max(shares))});
  for (double answer = 0; const mpq_class& share : shares) {
    const double y = panel.y(to_double(share));
    canvas.box(panel.x(answer - 0.4), y, panel.x(0.8) - panel.x(0), panel.y(0) - y,
               SvgCanvas::kBlue);
    ++answer;
  }
}

void draw_wall_map(SvgCanvas& canvas, double top, const Census& census) {
  const Panel panel(canvas, top, to_string(census.shape) + ": walls against answers",
                    "A cell is coloured if such a layout exists: the darker, the larger its share "
                    "of those with as many walls.",
                    counting_axis("walls", census.counts.size()),
                    counting_axis("answer (blockhouses)", census.counts[0].size()));
  for (double walls = 0; const std::vector<mpz_class>& counts : census.counts) {
    const mpz_class all = std::accumulate(counts.begin(), counts.end(), mpz_class(0));
    for (double answer = 0; const mpz_class& count : counts) {
      const double depth = std::sqrt(to_double(mpq_class(count) / all));
      const auto mix = [&](int pale, int dark) {
        return std::lround(pale + (dark - pale) * depth);
      };
      if (count != 0) {
        canvas.box(
            panel.x(walls - 0.5), panel.y(answer + 0.5), panel.x(1) - panel.x(0),
            panel.y(0) - panel.y(1),
            fmt::format("#{:02x}{:02x}{:02x}", mix(0xcf, 0x03), mix(0xe4, 0x2b), mix(0xf3, 0x5c)));
      }
      ++answer;
    }
    ++walls;
  }
}

void draw_curve(SvgCanvas& canvas, double top, const Census& census,
                std::vector<double> densities) {
  std::ranges::sort(densities);
  std::vector<double> means;
  for (const double density : densities)
    means.push_back(to_double(distribution_at(census, exact_decimal(density)).mean));
  const Panel panel(canvas, top, to_string(census.shape) + ": the mean answer by wall density",
                    "Each dot is exact.", {"probability that a cell is a wall", 0, 1},
                    {"mean answer", 0, 1.08 * std::max(1.0, std::ranges::max(means))});
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (i > 0)
      canvas.line(panel.x(densities[i - 1]), panel.y(means[i - 1]), panel.x(densities[i]),
                  panel.y(means[i]), SvgCanvas::kBlue, 1.5);
    canvas.dot(panel.x(densities[i]), panel.y(means[i]), SvgCanvas::kBlue);
  }
}

}  // namespace

std::string to_svg(const CensusReport& report) {
  SvgCanvas canvas;
  double height = 0;
  const auto next_top = [&] { return std::exchange(height, height + kPanelHeight); };
  for (const Census& census : report.spaces) {
    const std::string shape = to_string(census.shape);
    draw_distribution(
        canvas, next_top(),
        fmt::format("{}: the answers of all 2^{} layouts", shape, census.shape.cells()),
        distribution_of(census));
    if (report.show_walls) draw_wall_map(canvas, next_top(), census);
    if (report.densities.size() == 1) {
      draw_distribution(
          canvas, next_top(),
          fmt::format("{}: the answers at wall density {}", shape, report.densities[0]),
          distribution_at(census, exact_decimal(report.densities[0])));
    }
    if (report.densities.size() > 1) draw_curve(canvas, next_top(), census, report.densities);
  }
  return canvas.to_svg(kPlotLeft + kPlotWidth + 30, height, "A census of Fire Net layouts");
}

}  // namespace firenet
