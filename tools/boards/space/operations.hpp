// A space is a numbered set of boards, which it makes on demand. request.hpp turns the user's
// options into a Selection, and selection.cpp makes the space's parts from that: all boards, a
// sample, a family or a list, with any filters. This header has what the other folders may do with
// a space.
#pragma once

#include <gmpxx.h>

#include "base/system/progress.hpp"
#include "boards/census/census.hpp"
#include "boards/space/part.hpp"
#include "boards/space/scope.hpp"

namespace firenet {

// Making one.

// A pattern has one board of each shape, which may or may not be a turn of another. Throws
// InputError if `unique` would have to decide that.
void require_no_turned_pattern(const std::vector<Shape>& shapes, const Selection& selection);

// Whether select() may have to search, which it does for the first boards that a filter keeps.
bool may_search(const Selection& selection);
// Takes the boards of a space in order, while the space is still being made.
struct BoardSink {
  std::function<void(const Batch&)> take_batch = nullptr;  // Boards that a search has just found.
  std::function<void(const Part&)> take_part = nullptr;    // A whole part, which needed no search.
};

// Space(shapes, selection), with progress.
Space select(const std::vector<Shape>& shapes, const Selection& selection, const Context& context,
             const BoardSink& sink = {});
// The same space without its search, from the scope that an earlier select() gave. Nothing unless
// that is sure to be of the same boards. `has_all` says that it is known to have as many as the
// limit.
std::optional<Space> select_as_before(const std::vector<Shape>& shapes, const Selection& selection,
                                      const Scope& before, bool has_all, Progress& progress);

// The parts in turn, which `summary` describes.
Space joined(const std::vector<Part>& parts, std::string summary);
// The same boards, by their cells and then their walls, unless they are drawn, listed, limited
// or of a family.
Space smallest_first(const Space& space);
// The same boards with one at every rank. Throws LimitError if they are too many to list.
Space without_skipped_ranks(const Space& space, const Context& context);

// Asking about one.

const Scope& scope_of(const Space& space);
const std::vector<Part>& parts_of(const Space& space);
bool skips_ranks(const Space& space);

// Consecutive ranks of a space. The boards of one have the same shape, unless they are listed.
struct Stretch {
  Range ranks;
  int most_cells;
};
std::vector<Stretch> stretches_of(const Space& space);

// Part::fill(), in steps that are short enough to stop between them, however slow a filter is.
Batch stoppable_fill(const Part& part, Range ranks, const Progress& progress);

// Visits the boards of some ranks in order, each with its part.
void visit_boards(const Space& space, Range ranks,
                  const std::function<void(Board, const Part&)>& take);

// The ranks from this one on that make one batch, and their part.
struct PartRanks {
  const Part* part;
  Range ranks;  // In the part.
};
PartRanks batch_ranks_from(const Space& space, std::uint64_t rank);

// Visits all boards in order, on one thread at a time, while others make them.
void visit_in_order(const Space& space, const Context& context,
                    const std::function<void(const Batch&)>& take);

// The number of boards, of any size, if a formula or a census gives it.
std::optional<mpz_class> count_by_formula(const std::vector<Shape>& shapes,
                                          const Selection& selection, const Context& context);

// Throws a LimitError that says how to take fewer, if `user` cannot visit more than 2^bits ranks,
// or if a filter would have to search more than 2^46 cells.
void require_at_most(const Space& space, int bits, std::string_view user);

}  // namespace firenet
