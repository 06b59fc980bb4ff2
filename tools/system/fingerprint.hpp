#pragma once

#include <string>

namespace firenet {

// What tells the code of a plug-in, or a table, from other code. Neither the compiler nor the place
// of the files counts, so that two nodes agree.
struct Fingerprint {
  // Of a library's bytes; or of a source, the headers beside it, and the -D and -U flags.
  std::string sources;
  // For a source, of all its flags and of all the files that are not the system's. firenet 1.1 did
  // not store this one.
  std::string build = {};

  bool operator==(const Fingerprint&) const = default;
};

}  // namespace firenet
