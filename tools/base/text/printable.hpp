#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <unicode/utf8.h>

namespace firenet {

// Someone else's text, made safe for one line of a terminal: control characters and bytes that are
// not UTF-8 become escapes.
inline std::string printable(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 c = 0;
    U8_NEXT(bytes, at, text.size(), c);
    if (c == '\n') {
      safe += "\\n";
    } else if (c == 0xfeff) {
      safe += "\\ufeff";  // A byte order mark is as invisible.
    } else if (c < 0x20 || (c >= 0x7f && c < 0xa0)) {
      for (std::size_t i = start; i < at; ++i) safe += fmt::format("\\x{:02x}", bytes[i]);
    } else {
      safe += text.substr(start, at - start);
    }
  }
  return safe;
}

}  // namespace firenet
