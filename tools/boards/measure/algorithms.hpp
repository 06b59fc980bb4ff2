#pragma once

#include <firenet/certificate.hpp>

#include "boards/measure/measure.hpp"

namespace firenet {

// What the table in measure.cpp calls, with the file of each. They see only boards within the
// limits of their row.

// segments.cpp
std::int64_t count_row_segments(const Board& board);
std::int64_t count_column_segments(const Board& board);
std::int64_t count_components(const Board& board);

// segments.cpp. A component in its smallest rectangle, where any other open cell is a wall.
struct Component {
  Position corner;
  Board board;
};
void for_each_component(const Board& board, const std::function<void(const Component&)>& visit);
// The work for a wider board is worth the search for its components.
inline constexpr int kWidestTakenWhole = 11;

// classes.cpp. The last four give 1 or 0.
std::int64_t count_blocks(const Board& board);
std::int64_t count_enclosures(const Board& board);
std::int64_t is_convex(const Board& board);
std::int64_t is_skew(const Board& board);
std::int64_t is_stack(const Board& board);
std::int64_t is_ferrers(const Board& board);

// guards.cpp
Values fewest_guards(const Batch& batch);

// guards.cpp, for a board with up to this many open cells.
inline constexpr int kFewOpenCells = 40;
std::vector<Position> search_guards(const Board& board);

// placements.cpp
Values count_best_placements(const Batch& batch);
Values count_complete_placements(const Batch& batch);

// polynomials.cpp. Throws LimitError at once if it would take too long or too much memory.
Values rook_polynomials(const Batch& batch);

// polynomials.cpp. Throws LimitError at once past a million placements.
Values switching_polynomials(const Batch& batch);

}  // namespace firenet
