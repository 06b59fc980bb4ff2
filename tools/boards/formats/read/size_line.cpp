#include "boards/formats/read/size_line.hpp"

#include <algorithm>

namespace firenet {
namespace {

constexpr std::int64_t kHuge = 100'000'000'000'000'000;

void skip_blanks(std::u32string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

// Takes a number, and the blanks after it, from the start of the text.
std::optional<std::int64_t> take_number(std::u32string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  std::int64_t value = 0;
  std::size_t length = 0;
  for (; length < text.size() && !is_blank(text[length]); ++length) {
    if (text[length] < '0' || text[length] > '9') return std::nullopt;
    value = std::min(kHuge, value * 10 + (text[length] - '0'));
  }
  if (length == 0) return std::nullopt;
  text.remove_prefix(length);
  skip_blanks(text);
  return negative ? -value : value;
}

}  // namespace

std::optional<SizeLine> parse_size_line(const Line& line) {
  if (line.had_decimals) return std::nullopt;
  std::u32string_view text = line.text;
  skip_blanks(text);
  const auto rows = take_number(text);
  if (!rows) return std::nullopt;
  if (text.empty()) return SizeLine{*rows, *rows, true};
  const auto cols = take_number(text);
  if (!cols || !text.empty()) return std::nullopt;
  return SizeLine{*rows, *cols, false};
}

}  // namespace firenet
