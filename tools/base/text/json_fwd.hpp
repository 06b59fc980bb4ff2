// For headers that only name the type, since the library is slow to compile.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace firenet {

// Fields keep the order in which they are written.
using Json = nlohmann::ordered_json;

}  // namespace firenet
