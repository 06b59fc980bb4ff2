#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/system/fingerprint.hpp"
#include "base/system/message.hpp"
#include "boards/space/scope.hpp"

namespace firenet {

// What a checkpoint must share with the job that resumes it, and a shard with those that it joins.
// Nothing that a faster firenet may choose differently belongs here.
struct Identity {
  std::string kind;  // Such as "sweep".
  Scope scope = {};
  std::map<std::string, Fingerprint> files = {};  // Of plug-ins, functions and tables.
  Message question = {};                          // Whatever else decides its findings, as options.

  bool operator==(const Identity&) const = default;
};

// For an error: "it has 3x3, not 4x4". The two must differ.
Message difference(const Identity& found, const Identity& wanted);

}  // namespace firenet
