#pragma once

#include <string>

namespace firenet {

// Any text as one field. A spreadsheet would run one that starts like a formula, so that gets a
// leading apostrophe.
inline std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace firenet
