#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/message.hpp"

namespace firenet {

// The format that the extension of a file names, in any letter case.
std::optional<std::string> format_of_extension(const std::string& path);

// The format of an output, among those that a command offers: the one that the user has given, or
// else that of the extension, or else the usual one. Throws InputError if the command cannot write
// it.
std::string output_format(const std::string& path, const std::optional<std::string>& given,
                          const std::vector<std::string>& offered, const std::string& usual,
                          const Remarks& remarks);

}  // namespace firenet
