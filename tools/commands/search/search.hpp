// A search looks for the board that makes a measure highest or lowest, in a space too large to
// visit. It changes a board a little at a time (moves.hpp) and keeps the best. What it finds is no
// proof, unless it has reached a bound of the measure. docs/search.md has the method.
#pragma once

#include "boards/space/condition.hpp"
#include "boards/space/request.hpp"

namespace firenet {

// A search as a user asks for it, and what that comes to.

Options search_options();

struct SearchRequest {
  SpaceRequest space;
  Arguments arguments;           // Of those options.
  std::vector<Board> from = {};  // Boards to start from.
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
  bool is_exact;                       // It ends with the proof of exact.hpp.
  std::vector<SizeSearch> sizes;
};

// Throws InputError for a space in which it cannot move or a start outside it, and LimitError if a
// measure cannot take the boards.
SearchPlan plan_search(const SearchRequest& request, const Context& context);

// The best board of one size.
struct Found {
  Board board;
  Value value;
  std::uint64_t tries;
  bool is_proved = false;  // No board of its size is better.
};

struct SearchResult {
  SearchPlan plan;
  std::vector<Found> found = {};  // For each size that it got to.
  bool is_finished = true;
};

// The seed and the tries alone decide what it finds. If it is stopped, it returns the best so far,
// or throws Stopped if there is none. Throws InputError if no board of a size meets the conditions.
//
// No measure stops within a board, and a huge one takes many seconds. If a stop has waited for a
// second, `overdue` gets the best so far, so that a program can print that and end.
SearchResult run_search(const SearchPlan& plan, const Context& context,
                        const std::function<void(const SearchResult&)>& overdue = nullptr);

// The compiler of any count of steps, and the verdict. CSV and SVG have no place for these.
std::vector<std::string> closing_lines(const SearchResult& result);

std::string to_text(const SearchResult& result);
Rows rows_of(const SearchResult& result);
std::string to_json(const SearchResult& result);

}  // namespace firenet
