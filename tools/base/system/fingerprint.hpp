#pragma once

#include <functional>
#include <map>
#include <string>

namespace firenet {

// What tells a user's code, or a table, from other code. The place of its files does not count, so
// that two nodes agree.
struct Fingerprint {
  // Of a library's bytes; or of a source, the headers beside it, and the -D and -U flags. Empty for
  // a Python function, unless firenet 1.3 stored it.
  std::string sources;
  // For a source, of all its flags and of all the files that are not the system's; firenet 1.1 did
  // not store that. For a Python function, of all that it reaches.
  std::string build = {};

  // The rest is known only of code that is at hand. engine/job/code_check.hpp stores and compares
  // it.
  std::string origin = {};  // For people: "mine.c of 2026-03-01 12:00:00 UTC". Empty for a table.
  // Checksums of its compiler and of the files that it has read, by their names.
  std::function<std::map<std::string, std::string>()> surroundings = nullptr;

  std::string text() const { return build.empty() ? sources : build; }

  // A part that only one of them has does not count.
  bool operator==(const Fingerprint& other) const {
    const auto agree = [](const std::string& one, const std::string& two) {
      return one.empty() || two.empty() || one == two;
    };
    return agree(sources, other.sources) && agree(build, other.build);
  }
};

}  // namespace firenet
