#pragma once

#include "boards/measure/measure.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet {

// The function in each file as a measure, with the name of the file, in the order of the names. A
// count of its steps is added if `is_named` wants that, and then the function is left out unless it
// is named too. Throws InputError if a name is taken.
std::vector<Measure> load_measures(const std::vector<std::string>& paths, const RunLimits& limits,
                                   const std::function<bool(const std::string&)>& is_named,
                                   const Context& context);

}  // namespace firenet
