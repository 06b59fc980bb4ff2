// Census reports as CSV and as JSON.
#include <fmt/format.h>

#include "base/text/json.hpp"
#include "boards/census/report.hpp"
#include "boards/census/statistics.hpp"

namespace firenet {
namespace {

std::string csv_lines(const std::string& start, const std::vector<mpz_class>& counts) {
  std::string text;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] != 0) text += fmt::format("{},{},{}\n", start, k, counts[k].get_str());
  }
  return text;
}

std::string csv_lines(const std::string& start, const Distribution& distribution) {
  std::string text;
  for (std::size_t k = 0; const mpq_class& share : distribution.probabilities) {
    if (share != 0)
      text += fmt::format("{},{},{},{},{}\n", start, k, to_double(share), share.get_str(),
                          to_double(distribution.mean));
    ++k;
  }
  return text;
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

std::string to_csv(const CensusReport& report) {
  std::string text = !report.densities.empty()
                         ? "rows,cols,density,answer,probability,exact_probability,mean\n"
                     : report.show_walls ? "rows,cols,walls,answer,count\n"
                                         : "rows,cols,answer,count\n";
  for (const Census& census : report.spaces) {
    const std::string shape = fmt::format("{},{}", census.shape.rows(), census.shape.cols());
    if (!report.densities.empty()) {
      for (const double density : report.densities) {
        text += csv_lines(fmt::format("{},{}", shape, density),
                          distribution_at(census, exact_decimal(density)));
      }
    } else if (report.show_walls) {
      for (std::size_t walls = 0; walls < census.counts.size(); ++walls) {
        text += csv_lines(fmt::format("{},{}", shape, walls), census.counts[walls]);
      }
    } else {
      text += csv_lines(shape, census.answers());
    }
  }
  return text;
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
  return to_text(Json{{"version", kJsonVersion}, {"spaces", spaces}});
}

}  // namespace firenet
