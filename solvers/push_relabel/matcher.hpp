#pragma once

#include "push_relabel/graph.hpp"

namespace firenet {

// Grows the graph's matching to a maximum one, and returns its size.
int complete_matching(SegmentGraph& graph);

}  // namespace firenet
