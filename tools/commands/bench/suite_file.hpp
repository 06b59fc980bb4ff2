// A suite is a text with a name, a colon and a space on each line. docs/bench.md has the rest.
#pragma once

#include <string>
#include <vector>

namespace firenet::bench {

struct SuiteLine {
  std::string name;
  std::vector<std::string> words;  // Of its space, as a command line would have them.
  std::string place;               // "paper.suite:3: "
};

// "standard", which the program carries, or a file. There is at least one line, and their names
// differ. Throws InputError, with the place.
std::vector<SuiteLine> read_suite(const std::string& name_or_path);

}  // namespace firenet::bench
