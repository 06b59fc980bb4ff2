#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <cmath>

#include "boards/census/census.hpp"

namespace firenet {

mpz_class count_boards(int cells, bool with_holes) {
  mpz_class count;
  mpz_ui_pow_ui(count.get_mpz_t(), with_holes ? 3 : 2, cells);
  return count;
}

mpz_class count_boards_by_walls(int cells, int walls, bool with_holes) {
  mpz_class count;
  mpz_bin_uiui(count.get_mpz_t(), cells, walls);
  if (with_holes && walls < cells) count <<= cells - walls;
  return count;
}

namespace {

mpz_class power(const mpz_class& base, std::size_t exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Distribution normalise(const std::vector<mpz_class>& weights, const mpz_class& total) {
  Distribution distribution;
  mpz_class sum;
  mpz_class sum_of_squares;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    distribution.probabilities.emplace_back(mpq_class(weights[k]) / total);
    sum += weights[k] * k;
    sum_of_squares += weights[k] * (k * k);
  }
  distribution.mean = mpq_class(sum) / total;
  distribution.variance = mpq_class(sum_of_squares) / total - distribution.mean * distribution.mean;
  return distribution;
}

}  // namespace

Distribution distribution_of(const Census& census) {
  return normalise(census.answers(), census.boards());
}

Distribution distribution_at(const Census& census, const mpq_class& density) {
  assert(census.by_walls);
  const std::size_t cells = census.shape.cells();
  std::vector<mpz_class> weights(census.counts[0].size());
  for (std::size_t walls = 0; walls <= cells; ++walls) {
    const mpz_class each = power(density.get_num(), walls) *
                           power(density.get_den() - density.get_num(), cells - walls);
    for (std::size_t k = 0; k < weights.size(); ++k) weights[k] += each * census.counts[walls][k];
  }
  return normalise(weights, power(density.get_den(), cells));
}

// One more wall changes an answer by one at most, so every answer up to the largest occurs.
std::vector<int> fewest_walls(const Census& census) {
  assert(census.by_walls);
  std::vector<int> fewest;
  for (std::size_t k = 0; k < census.counts[0].size(); ++k) {
    const auto first = std::ranges::find_if(census.counts, [&](auto& row) { return row[k] != 0; });
    fewest.push_back(static_cast<int>(first - census.counts.begin()));
  }
  return fewest;
}

mpq_class exact_decimal(double number) {
  std::array<char, 400> text{};  // The shortest form of a double has at most 324 decimals.
  std::to_chars(text.begin(), text.end() - 1, number, std::chars_format::fixed);
  std::string digits = text.data();
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  return mpq_class(mpz_class(digits, 10)) / power(10, digits.size() - point);
}

double to_double(const mpq_class& fraction) {
  const double below = fraction.get_d();
  const double above = std::nextafter(below, HUGE_VAL);
  return fraction - below <= above - fraction ? below : above;
}

}  // namespace firenet
