#pragma once

#include "measure/values.hpp"

namespace firenet {

// What the table in measure.cpp calls, with the file of each. They see only boards within the
// limits of their row.

// segments.cpp
std::int64_t count_row_segments(const Board& board);
std::int64_t count_column_segments(const Board& board);
std::int64_t count_components(const Board& board);

// classes.cpp. The last four give 1 or 0.
std::int64_t count_blocks(const Board& board);
std::int64_t count_enclosures(const Board& board);
std::int64_t is_convex(const Board& board);
std::int64_t is_skew(const Board& board);
std::int64_t is_stack(const Board& board);
std::int64_t is_ferrers(const Board& board);

// guards.cpp
Values fewest_guards(const Batch& batch);

// placements.cpp
Values count_best_placements(const Batch& batch);
Values count_complete_placements(const Batch& batch);

// rook_polynomial.cpp. Throws LimitError at once if it would take too long or too much memory.
Value rook_polynomial(const Board& board);

// switching_polynomial.cpp
Value switching_polynomial(const Board& board);

}  // namespace firenet
