// A breadth-first search over pairs of a stored state and a *profile*, which is what an independent
// recurrence knows after the same steps. It checks every step from every pair.
#pragma once

#include <algorithm>
#include <cstring>
#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <tbb/parallel_for.h>
#include <xxhash.h>

#include "base/system/progress.hpp"

namespace firenet {

// Where a step of the automaton leads, and what it claims to gain.
struct Claim {
  std::uint32_t label;  // Which step of its state it is.
  int col;              // 0 between rows.
  std::uint32_t state;
  int gain;
};

// Steps has for_each(col, state, profile, visit), which calls visit(claim, profile after, whether
// the claim is right) for each step of a state. Steps lead to a later column, or to column 0.
// Profiles are compared byte by byte.
template <class Profile, class Steps>
class PairSearch {
 public:
  struct Pair {
    Profile profile;
    std::uint32_t state;
    // The pair that first led here, and by which step.
    int parent_col;
    std::uint32_t parent;
    Claim claim;
  };

  PairSearch(const Steps& steps, int cols, const Profile& start = {})
      : steps_(steps), columns_(cols) {
    add({start, 0, -1, 0, {}});
  }

  // Returns the steps from the start to one whose gain is wrong. None if all are right.
  std::vector<Claim> run(Progress& progress) {
    for (bool has_new = true; has_new;) {
      has_new = false;
      for (int col = 0; col < std::ssize(columns_); ++col) {
        Column& column = columns_[col];
        for (const std::size_t end = column.pairs.size(); column.expanded < end; has_new = true) {
          if (const auto wrong = expand_batch(col, end)) return path_to(*wrong);
          progress.advance(steps_checked_);
        }
      }
    }
    return {};
  }

  const std::deque<Pair>& between_rows() const { return columns_[0].pairs; }
  std::uint64_t steps_checked() const { return steps_checked_; }

 private:
  static constexpr std::size_t kBatch = 256;
  static constexpr std::uint32_t kUnseen = UINT32_MAX;

  struct Column {
    std::deque<Pair> pairs;
    std::size_t expanded = 0;
    // The right automaton of answers has one profile for each state, which then needs no hash.
    std::vector<std::uint32_t> first_of_state;
    std::unordered_multimap<std::uint64_t, std::uint32_t> others_by_hash;
  };

  struct Found {
    std::vector<Pair> unknown;
    std::vector<Pair> wrong;
    std::uint64_t steps = 0;
  };

  static std::uint64_t hash_of(std::uint32_t state, const Profile& profile) {
    return XXH3_64bits(&profile, sizeof profile) + state;
  }

  bool is_known(int col, std::uint32_t state, const Profile& profile) const {
    const Column& column = columns_[col];
    const auto is_at = [&](std::uint32_t pair) {
      return column.pairs[pair].state == state &&
             std::memcmp(&column.pairs[pair].profile, &profile, sizeof profile) == 0;
    };
    if (state >= column.first_of_state.size() || column.first_of_state[state] == kUnseen)
      return false;
    if (is_at(column.first_of_state[state])) return true;
    const auto [begin, end] = column.others_by_hash.equal_range(hash_of(state, profile));
    return std::any_of(begin, end, [&](const auto& entry) { return is_at(entry.second); });
  }

  void add(const Pair& pair) {
    if (is_known(pair.claim.col, pair.state, pair.profile)) return;
    Column& column = columns_[pair.claim.col];
    const auto number = static_cast<std::uint32_t>(column.pairs.size());
    if (pair.state >= column.first_of_state.size())
      column.first_of_state.resize(2 * pair.state + 1, kUnseen);
    if (column.first_of_state[pair.state] == kUnseen) {
      column.first_of_state[pair.state] = number;
    } else {
      column.others_by_hash.emplace(hash_of(pair.state, pair.profile), number);
    }
    column.pairs.push_back(pair);
  }

  void expand(int col, std::uint32_t number, Found& found) const {
    const Pair& from = columns_[col].pairs[number];
    found.unknown.clear();
    steps_.for_each(col, from.state, from.profile,
                    [&](const Claim& claim, const Profile& after, bool is_right) {
                      ++found.steps;
                      if (!is_right)
                        found.wrong.push_back({after, claim.state, col, number, claim});
                      if (!is_known(claim.col, claim.state, after))
                        found.unknown.push_back({after, claim.state, col, number, claim});
                    });
  }

  // Threads only read. What they find is added in order, so the result does not depend on them.
  std::optional<Pair> expand_batch(int col, std::size_t end) {
    const std::size_t first =
        std::exchange(columns_[col].expanded, std::min(end, columns_[col].expanded + kBatch));
    const std::size_t size = columns_[col].expanded - first;
    tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
      expand(col, static_cast<std::uint32_t>(first + i), found_[i]);
    });
    for (Found& found : std::span(found_).first(size)) {
      steps_checked_ += std::exchange(found.steps, 0);
      if (!found.wrong.empty()) return found.wrong[0];
      for (const Pair& pair : found.unknown) add(pair);
    }
    return std::nullopt;
  }

  std::vector<Claim> path_to(const Pair& last) const {
    std::vector<Claim> path;
    for (const Pair* pair = &last; pair->parent_col >= 0;
         pair = &columns_[pair->parent_col].pairs[pair->parent]) {
      path.push_back(pair->claim);
    }
    std::ranges::reverse(path);
    return path;
  }

  const Steps& steps_;
  std::vector<Column> columns_;
  std::vector<Found> found_ = std::vector<Found>(kBatch);
  std::uint64_t steps_checked_ = 0;
};

}  // namespace firenet
