#pragma once

#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/text/numbers.hpp"

namespace firenet {

// "LABEL  0: 1  1: 1,303", without the zeros, and wrapped so that it stays clear of the label.
template <class Count, class ToDigits>
std::string histogram_lines(const std::string& label, const std::vector<Count>& counts,
                            ToDigits to_digits) {
  constexpr std::size_t kWidest = 100;
  std::string text;
  std::string line = label;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (counts[k] == 0) continue;
    const std::string entry = fmt::format("  {}: {}", k, with_commas(to_digits(counts[k])));
    if (line.size() + entry.size() > kWidest) {
      text += std::exchange(line, std::string(label.size(), ' ')) + '\n';
    }
    line += entry;
  }
  return text + line + '\n';
}

}  // namespace firenet
