#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace firenet {

// Someone else's text, made safe for one line of a terminal: control characters become escapes.
inline std::string printable(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\n') {
      safe += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      safe += fmt::format("\\x{:02x}", byte);
    } else {
      safe += c;
    }
  }
  // A byte order mark is as invisible.
  for (std::size_t at = 0; (at = safe.find("\ufeff", at)) != std::string::npos;)
    safe.replace(at, 3, "\\ufeff");
  return safe;
}

}  // namespace firenet
