// A space as the tools see it: parts of one shape each.
#pragma once

#include <functional>
#include <vector>

#include <gmpxx.h>

#include "space/scope.hpp"
#include "space/source.hpp"
#include "system/progress.hpp"

namespace firenet {

struct Part {
  SourcePtr source;
  std::uint64_t ranks;  // Those of the source, or fewer because of a limit.
  std::uint64_t first;  // Its first rank in the space.
  bool is_exhaustive;   // Neither drawn nor listed.

  Shape shape() const { return source->shape(); }
};

struct Place {
  std::uint32_t part;
  std::uint32_t rank;
};

struct Space::Contents {
  Scope scope = {};
  std::vector<Part> parts = {};
  // Listed boards are grouped by shape, and this is where each went. Otherwise the ranks of the
  // space run through the parts in turn.
  std::vector<Place> order = {};
  std::string summary = {};  // In place of its description, if no one scope gives its boards.

  void add(SourcePtr source, bool is_exhaustive);
  std::uint64_t size() const { return parts.empty() ? 0 : parts.back().first + parts.back().ranks; }
  std::vector<Shape> shapes() const;
  bool skips_ranks() const;
  std::string_view noun() const { return board_noun(scope, shapes()); }

  // Visits the boards of some ranks in order, each with its part.
  void visit(Range ranks, const std::function<void(Board, const Part&)>& take) const;
};

// Every shape that fits in `largest`, by rows and then by columns.
std::vector<Shape> shapes_up_to(Shape largest);

// The boards of a space, which are fewer than its ranks if it skips some. Those are then visited.
std::uint64_t count_boards(const Space& space, int threads, Progress& progress);
// The same for a space of any size. Throws LimitError if it has to be visited, and is too large.
mpz_class count_boards(const std::vector<Shape>& shapes, const Selection& selection, int threads,
                       Progress& progress);

// The same boards, by their cells and then their walls, unless they are drawn, listed or limited.
Space smallest_first(const Space& space);

// Throws a LimitError that says how to take fewer, if `user` cannot visit a space of this size.
void require_at_most(const Space& space, int bits, std::string_view user);

}  // namespace firenet
