#include "commands/survey/rows.hpp"

#include <array>
#include <charconv>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/census.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kMostRows = 250'000;
constexpr std::int64_t kMostCellsOfRows = 1 << 27;

}  // namespace

std::string as_decimal(const mpq_class& mean) {
  if (abs(mean) >= 0x1p53) return mpz_class(mean).get_str();
  std::array<char, 64> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), to_double(mean), std::chars_format::fixed).ptr};
}

void Rows::add(const Question& question, const Key& key, const Row& row) {
  const auto [entry, is_new] = rows_.try_emplace(key, row);
  Row& kept = entry->second;
  if (!is_new) {
    cells_ -= kept.smallest.shape().cells();
    if (question.beats(row.extreme, kept.extreme)) {
      kept = row;
    } else if (row.extreme == kept.extreme) {
      kept.count += row.count;
      for (std::size_t m = 0; m < row.sums.size(); ++m) kept.sums[m] += row.sums[m];
      if (is_smaller_board(row.smallest, kept.smallest)) kept.smallest = row.smallest;
    }
  }
  cells_ += kept.smallest.shape().cells();
}

void Rows::add(const Question& question, const Rows& other) {
  for (const auto& [key, row] : other.rows_) add(question, key, row);
}

void Rows::require_room() const {
  if (rows_.size() <= kMostRows && cells_ <= kMostCellsOfRows) return;
  throw limit_error(
      "a survey has at most {} rows, whose boards have at most {} cells, and this one has more; "
      "move a measure with many values from <by> to <max> or <min>, and name a new checkpoint if "
      "there is one",
      with_commas(kMostRows), with_commas(kMostCellsOfRows));
}

}  // namespace firenet
