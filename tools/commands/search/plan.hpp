// A search as a user asks for it, and what that comes to.
#pragma once

#include "boards/space/condition.hpp"
#include "boards/space/request.hpp"

namespace firenet {

struct SearchRequest {
  SpaceRequest space;
  std::optional<std::string> max = std::nullopt;
  std::optional<std::string> min = std::nullopt;
  std::optional<std::uint64_t> tries = std::nullopt;  // For each size.
  std::vector<Board> from = {};                       // Boards to start from.
};

// The search among the boards of one size.
struct SizeSearch {
  Part drawn;  // A sample, without the conditions.
  std::vector<Board> from;
  std::uint64_t tries;
};

struct SearchPlan {
  Measure measure;
  bool seeks_max;
  Selection selection;  // The boards that it never leaves.
  std::uint64_t seed;
  std::optional<std::uint64_t> draws;  // The most from which a run takes its start.
  std::vector<SizeSearch> sizes;
};

// Throws InputError for a space in which it cannot move or a start outside it, and LimitError if a
// measure cannot take the boards.
SearchPlan plan_search(const SearchRequest& request, const Remarks& remarks, Progress& progress);

}  // namespace firenet
