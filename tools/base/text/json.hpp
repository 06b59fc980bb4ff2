#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "base/text/json_fwd.hpp"

namespace firenet {

// The version of the JSON documents that firenet writes, but for the reports of jobs. Adding a
// field does not change it.
inline constexpr int kJsonVersion = 1;

// Indented, with a line end. Bytes that are not UTF-8, which a name or a program's output can hold,
// become U+FFFD.
inline std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace firenet
