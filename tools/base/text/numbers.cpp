#include "base/text/numbers.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include <fmt/format.h>

namespace firenet {
namespace {

template <class Number>
std::optional<Number> read_between(std::string_view text, Number min, Number max) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole = error == std::errc() && end == text.data() + text.size();
  return is_whole && value >= min && value <= max ? std::optional(value) : std::nullopt;
}

template <std::size_t N>
std::string scaled(double value, double step, const std::array<const char*, N>& units) {
  std::size_t unit = 0;
  for (; value >= step && unit + 1 < N; ++unit) value /= step;
  const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
  return fmt::format("{:.{}f} {}", value, decimals, units[unit]);
}

}  // namespace

std::uint64_t parse_integer(std::string_view text, const Message& what, std::uint64_t min,
                            std::uint64_t max) {
  if (const auto value = read_between(text, min, max)) return *value;
  throw input_error("{} must be a whole number from {} to {}, not '{}'", what, min, max, text);
}

double parse_decimal(std::string_view text, const Message& what, double min, double max) {
  // Adding zero turns -0 into 0.
  if (const auto value = read_between(text, min, max)) return *value + 0.0;
  throw input_error("{} must be a number from {} to {}, not '{}'", what, min, max, text);
}

std::string with_commas(std::string digits) {
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string with_commas(std::uint64_t value) { return with_commas(std::to_string(value)); }

std::string plural(std::string_view noun) {
  return fmt::format("{}{}", noun, noun.ends_with('o') ? "es" : "s");
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return fmt::format("{} {}", with_commas(count), many.empty() ? plural(one) : many);
}

std::string format_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} bytes", bytes);
  return scaled(bytes / 1024, 1024, std::array{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
}

std::string format_seconds(double seconds) {
  if (seconds < 100) return scaled(seconds * 1e12, 1000, std::array{"ps", "ns", "us", "ms", "s"});
  const double minutes = std::floor(seconds / 60);
  if (minutes < 60)
    return fmt::format("{} min {:02} s", minutes, std::floor(seconds - minutes * 60));
  const double hours = std::floor(minutes / 60);
  if (hours < 48) return fmt::format("{} h {:02} min", hours, minutes - hours * 60);
  return fmt::format("{:.0f} days", hours / 24);
}

std::string format_rate(double per_second) {
  if (per_second < 1000) return fmt::format("{:.0f}", per_second);
  return scaled(per_second / 1000, 1000, std::array{"k", "M", "G", "T"});
}

std::string format_ratio(double ratio) {
  if (ratio >= 99.95) return with_commas(static_cast<std::uint64_t>(std::llround(ratio))) + 'x';
  if (ratio > 0 && ratio < 0.1)
    return fmt::format("{:.{}f}x", ratio, 1 - static_cast<int>(std::floor(std::log10(ratio))));
  return fmt::format("{:.{}f}x", ratio, ratio < 9.995 ? 2 : 1);
}

}  // namespace firenet
