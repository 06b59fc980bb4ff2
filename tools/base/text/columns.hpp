#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace firenet {

// Of UTF-8 text.
inline std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

// Lines of cells, padded so that they stand in columns. The first `flush_left` columns are flush
// left, and the others flush right.
inline std::vector<std::string> in_columns(const std::vector<std::vector<std::string>>& cells,
                                           std::size_t flush_left) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& line : cells) {
    widths.resize(std::max(widths.size(), line.size()));
    for (std::size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], characters_in(line[i]));
  }
  std::vector<std::string> lines;
  for (const std::vector<std::string>& line : cells) {
    std::string& text = lines.emplace_back();
    for (std::size_t i = 0; i < line.size(); ++i)
      text +=
          fmt::format(fmt::runtime(i < flush_left ? "  {:<{}}" : "  {:>{}}"), line[i], widths[i]);
  }
  return lines;
}

}  // namespace firenet
