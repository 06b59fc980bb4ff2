#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "automaton/row_table.hpp"

namespace firenet {

// Answers lone 6x6 layouts in five look-ups, of which at most three wait for each other: each half
// is read from its own edge, and a table of pairs of states joins the two.
class Halves {
 public:
  static constexpr int kSide = 6;

  // The transitions are those of this width.
  explicit Halves(std::span<const Transition> transitions);

  void answer_each(std::span<const std::uint64_t> indices, std::uint8_t* answers) const;

 private:
  static constexpr std::uint32_t kRows = 1 << kSide;

  // A state times kRows, and the count so far. Half the size of a transition, it saves cache.
  using Sum = std::uint16_t;

  Sum step(std::uint32_t sum, std::uint64_t walls) const {
    return static_cast<Sum>(steps_[sum / kRows * kRows + walls % kRows] + sum % kRows);
  }

  std::vector<Sum> steps_;
  std::uint32_t states_;
  // The sums of two rows, by their bits in the index: the higher row first, or the lower.
  std::array<Sum, std::size_t{kRows} * kRows> from_high_;
  std::array<Sum, std::size_t{kRows} * kRows> from_low_;
  // What the halves in two states lose by sharing their columns.
  std::vector<std::uint8_t> losses_;
};

}  // namespace firenet
