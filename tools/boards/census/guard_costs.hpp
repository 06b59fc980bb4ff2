// The state of an automaton for the fewest guards, and its step. It stands where ColumnSets does
// for the answer, and has the same members. docs/census.md says why it is right.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <xxhash.h>

#include "automaton/column_sets.hpp"

namespace firenet {

// The current segment of a column is *owed* a guard, *free*, or *taken* by a guard. A choice of
// these levels for all columns is an index in base 3. For each choice, this holds the fewest guards
// for the part read so far that leave each column at least at its level, less the fewest that leave
// all free. Guards may see each other. Columns past a board's width are never touched.
template <int MaxWidth>
class GuardCosts {
 public:
  enum Level { kOwed, kFree, kTaken };

  // Before the first row, each taken column costs a guard.
  static GuardCosts full() {
    GuardCosts start;
    for (int col = 0; col < MaxWidth; ++col) start = start.with_wall(col);
    return start;
  }

  // A debt must be paid before the wall. The fresh segment owes nothing, and is taken for a guard.
  GuardCosts with_wall(int col) const {
    GuardCosts next = needing(col, {kFree, kFree, kFree});
    for (int i = 0; i < kChoices; ++i)
      next.costs_[i] =
          static_cast<std::int8_t>(next.costs_[i] + (kLevels[col][i] == kTaken ? 1 : 0));
    return next;
  }

  // For each choice, the cost of the choice in which `col` has needed[its level] instead.
  GuardCosts needing(int col, std::array<Level, 3> needed) const {
    // With room on both sides, all three costs can be loaded before one is chosen, so this loop
    // becomes vector code.
    std::array<std::int8_t, 3 * kChoices> padded{};
    std::ranges::copy(costs_, &padded[kChoices]);
    const auto costs_for = [&](Level level) {
      return &padded[kChoices + (needed[level] - level) * kPowersOf3[col]];
    };
    const std::array sources = {costs_for(kOwed), costs_for(kFree), costs_for(kTaken)};
    GuardCosts next;
    for (int i = 0; i < kChoices; ++i) {
      const std::int8_t owed = sources[kOwed][i];
      const std::int8_t free = sources[kFree][i];
      const std::int8_t taken = sources[kTaken][i];
      next.costs_[i] = kLevels[col][i] == kOwed ? owed : kLevels[col][i] == kFree ? free : taken;
    }
    return next;
  }

  // Takes the other costs, with that many more guards, wherever they are lower.
  void allow(const GuardCosts& other, int more) {
    for (int i = 0; i < kChoices; ++i)
      costs_[i] = std::min(costs_[i], static_cast<std::int8_t>(other.costs_[i] + more));
  }

  // In the last row, the columns before `col` end free. Without their other levels, far fewer
  // states differ.
  GuardCosts ending_before(int col) const {
    GuardCosts next = *this;
    for (int done = 0; done < col; ++done) next = next.needing(done, {kFree, kFree, kFree});
    return next;
  }

  int all_free() const { return costs_[kChoices / 2]; }
  GuardCosts less(int guards) const {
    GuardCosts next = *this;
    for (std::int8_t& cost : next.costs_) cost = static_cast<std::int8_t>(cost - guards);
    return next;
  }

  GuardCosts mirrored(int width) const {
    std::array<int, kChoices> sources{};
    for (int col = 0; col < MaxWidth; ++col) {
      const int unit = kPowersOf3[col < width ? width - 1 - col : col];
      for (int i = 0; i < kChoices; ++i) sources[i] += kLevels[col][i] * unit;
    }
    GuardCosts next;
    for (int i = 0; i < kChoices; ++i) next.costs_[i] = costs_[sources[i]];
    return next;
  }

  const auto& words() const { return costs_; }
  bool operator==(const GuardCosts&) const = default;
  std::uint64_t hash() const { return XXH3_64bits(costs_.data(), costs_.size()); }

 private:
  static constexpr std::array kPowersOf3 = {1, 3, 9, 27, 81, 243, 729, 2187};
  static constexpr int kChoices = kPowersOf3[MaxWidth];
  // The level of each column in each choice.
  static constexpr auto kLevels = [] {
    std::array<std::array<std::int8_t, kChoices>, MaxWidth> levels{};
    for (int i = 0; i < kChoices; ++i) {
      for (int col = 0, rest = i; col < MaxWidth; ++col, rest /= 3)
        levels[col][i] = static_cast<std::int8_t>(rest % 3);
    }
    return levels;
  }();

  std::array<std::int8_t, kChoices> costs_{};
};

// A row segment stays empty, and then each of its columns must be taken or stay in debt. Or it gets
// a guard, which pays any debt of its column.
template <int MaxWidth>
class SegmentStep<GuardCosts<MaxWidth>> {
 public:
  using Costs = GuardCosts<MaxWidth>;

  explicit SegmentStep(const Costs& before) : before_(before), empty_(before) {}

  void read_open_cell(int col) {
    empty_ = empty_.needing(col, {Costs::kOwed, Costs::kTaken, Costs::kTaken});
    guarded_.allow(before_.needing(col, {Costs::kOwed, Costs::kOwed, Costs::kOwed}), 1);
  }

  // One more segment never saves a guard, and needs at most one more.
  int gain() const { return std::min(empty_.all_free(), guarded_.all_free()); }
  Costs after() const {
    Costs best = empty_;
    best.allow(guarded_, 0);
    return best.less(gain());
  }

 private:
  static constexpr int kTooMany = 100;

  Costs before_;
  Costs empty_;
  Costs guarded_ = Costs().less(-kTooMany);
};

}  // namespace firenet
