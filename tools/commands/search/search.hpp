// Changes boards a little at a time, toward the extreme of a measure. docs/search.md has the
// method.
#pragma once

#include "commands/search/plan.hpp"

namespace firenet {

// The best board of one size.
struct Found {
  Board board;
  Value value;
  std::uint64_t tries;
};

struct SearchResult {
  SearchPlan plan;
  std::vector<Found> found = {};  // For each size that it got to.
  bool is_finished = true;
};

// The seed and the tries alone decide what it finds. If it is stopped, it returns the best so far,
// or throws Stopped if there is none. Throws InputError if no board of a size meets the conditions.
SearchResult run_search(const SearchPlan& plan, int threads, Progress& progress);

}  // namespace firenet
