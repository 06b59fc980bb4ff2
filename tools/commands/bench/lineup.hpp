// Which solvers race where.
#pragma once

#include <vector>

#include "commands/bench/race.hpp"

namespace firenet::bench {

// Gives each race those of the `given` solvers that take its boards. With `adds_defaults` it also
// gets the exact built-in ones that do, unless they would be slow. Notes say who is left out.
// Throws LimitError if a given solver takes no race, or a race has no solver.
//
// In a suite, the same built-in ones race at every point, so that their means can be compared, and
// a race that no solver takes is dropped.
void line_up(std::vector<Race>& races, const std::vector<ChosenSolver>& given, bool adds_defaults,
             const Rules& rules, const Remarks& remarks);

}  // namespace firenet::bench
