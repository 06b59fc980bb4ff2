#pragma once

#include "commands/search/search.hpp"

namespace firenet {

// Throws LimitError if the proof for that side cannot fit.
void require_exact_side(int side);

// Replaces a permutation grid by one with the most complete placements of all, and marks that as
// proved. If it is stopped, it leaves the best so far.
void prove_most_placements(Found& found, const Context& context);

}  // namespace firenet
