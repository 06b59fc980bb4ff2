#pragma once

#include <functional>

#include "boards/census/census.hpp"
#include "boards/census/state_graph.hpp"

namespace firenet {

// The memory that count_paths() needs for `height` rows, as far as the graph has been explored.
double bytes_to_count(const StateGraph& graph, int height, bool by_walls);

// Counts the paths from the start by their gain, and perhaps their walls, in parallel. Calls `take`
// with the census of each height from 1 up to that of the graph.
void count_paths(const StateGraph& graph, bool by_walls, const std::function<void(Census)>& take,
                 Progress& progress);

}  // namespace firenet
