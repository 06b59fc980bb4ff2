#pragma once

#include "measure/measure.hpp"
#include "plugin/plugin.hpp"

namespace firenet {

// The basic blocks that a plug-in executes for a board, as a measure. It was built for that. A
// wrong answer throws PluginFailure. If the counts turn out not to belong to the boards alone, that
// is remarked on once, from any thread.
Measure steps_of(const std::shared_ptr<const Plugin>& plugin, const Remarks& remarks);

}  // namespace firenet
