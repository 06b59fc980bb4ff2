// Measures of boards, and surveys of spaces by them. docs/surveys.md lists the measures.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gmpxx.h>

#include <firenet/space.hpp>

namespace firenet {

/// A measure of a board, such as "guards": one number, or the coefficients of a polynomial. Throws
/// InputError for an unknown name, and LimitError for a board past the measure's limits.
std::vector<mpz_class> measure(const Board& board, std::string_view name);

/// The names of measures. Give `max` or `min`, or neither.
struct SurveyQuestion {
  std::vector<std::string> by = {};
  std::optional<std::string> max = std::nullopt;
  std::optional<std::string> min = std::nullopt;
};

/// The boards that have the same values. With an extreme, only those of them that reach it.
struct SurveyRow {
  std::vector<std::vector<mpz_class>> values;  ///< Those of `by`, and then the extreme.
  std::uint64_t count;
  Board smallest;
};

/// The rows rise by their values, and are none if the space has no board. `should_stop` is asked
/// several times a second, and if it says yes, the result is nothing. 0 threads are one on each
/// core.
std::optional<std::vector<SurveyRow>> survey(const Space& space, const SurveyQuestion& question,
                                             const std::function<bool()>& should_stop = nullptr,
                                             int threads = 0);

}  // namespace firenet
