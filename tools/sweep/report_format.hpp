// What the writer and the reader of JSON sweep reports share.
#pragma once

#include <string>

#include <fmt/format.h>
#include <xxhash.h>

#include "text/json.hpp"

namespace firenet {

// Version 2 is for what release 1 could not sweep, so that it refuses to merge such reports.
inline constexpr int kSweepReportVersion = 2;

// The fingerprint of the solver with this name has a field of its own.
inline const std::string kTableField = "table";

// Of a report that has no checksum yet. White space does not count.
inline std::string checksum_of(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

}  // namespace firenet
