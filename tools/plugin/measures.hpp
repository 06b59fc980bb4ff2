#pragma once

#include "measure/measure.hpp"
#include "plugin/plugin.hpp"

namespace firenet {

// The function in each file as a measure, with the name of the file, in the order of the names.
// That many threads may call each at once. Throws InputError if a name is taken.
std::vector<Measure> load_measures(const std::vector<std::string>& paths, int threads,
                                   const RunLimits& limits, const Remarks& remarks,
                                   const Progress& progress);

}  // namespace firenet
