// Warnings that a measure may not mean, on some space, what its user thinks.
#pragma once

#include "space/condition.hpp"
#include "system/progress.hpp"

namespace firenet {

// `unique` keeps one orientation of each board, and some measures differ between orientations. A
// user's own is tried on the turns of some boards of the parts.
void warn_of_pitfalls(const Measure& measure, const Selection& selection,
                      const std::vector<Part>& parts, const Remarks& remarks,
                      const Progress& progress);

// The same for the measure of each condition. `parts_without` gives the parts of the space, if it
// had only the conditions before that one.
void warn_of_conditions(const Selection& selection,
                        const std::function<std::vector<Part>(const Selection&)>& parts_without,
                        const Remarks& remarks, const Progress& progress);

}  // namespace firenet
