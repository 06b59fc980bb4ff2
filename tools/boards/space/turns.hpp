#pragma once

#include "boards/measure/measure.hpp"
#include "boards/space/part.hpp"

namespace firenet {

// Under `unique`, one board stands for all its turns and reflections in the space. A measure of
// that board is then right only if it is the same for all of them.

// Whether the measure has to be asked about those turns. A built-in one is, only if it can differ.
bool is_asked_for_turns(const Measure& measure, const Part& part);

// The measure for the boards of a part. Where it differs on two turns, it throws an InputError that
// shows them.
Measure checked_on_turns(const Measure& measure, const Part& part);

}  // namespace firenet
