#pragma once

#include <functional>
#include <vector>

#include "space/contents.hpp"
#include "sweep/result.hpp"

namespace firenet {

// Sweeps the rest of `range`, whose first result.ranks ranks are in the result already. It works in
// rounds of a fraction of a second. After each, the result again covers an unbroken start of the
// range, and `after_round` is called, on the calling thread; it may throw to stop the sweep.
//
// At the end, each solver's smallest counterexample is shrunk, unless the part is exhaustive.
void continue_sweep(ShapeResult& result, const Part& part,
                    const std::vector<const Solver*>& solvers, Range range, int threads,
                    const std::function<void()>& after_round);

}  // namespace firenet
