#pragma once

#include "cli/command.hpp"

namespace firenet::cli {

// `path` is the words that lead to the command, such as "firenet table build".
std::string help_text(const Command& command, const std::string& path);

// The subcommand or option that a mistyped word is close to, if any is.
std::optional<std::string> nearest_name(const std::string& word, const Command& command);

}  // namespace firenet::cli
