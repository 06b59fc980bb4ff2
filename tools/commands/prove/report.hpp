#pragma once

#include <string>

#include "commands/prove/proof.hpp"

namespace firenet {

// The board and both answers, in several lines.
std::string to_text(const Difference& difference);
std::string to_text(const Proof& proof);
std::string to_json(const Proof& proof);

}  // namespace firenet
