#pragma once

#include "boards/measure/measure.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet {

// The basic blocks that a plug-in executes for a board, as a measure. It was built for that. A
// wrong answer throws PluginFailure. If a count turns out not to belong to its board alone, that
// throws CheckError.
Measure steps_of(const std::shared_ptr<const Plugin>& plugin);

}  // namespace firenet
