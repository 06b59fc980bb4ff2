#include "automaton/halves.hpp"

#include <algorithm>

namespace firenet {

// A state says all that the rest of a board can know of a half. So any one half in that state shows
// what it loses beside each other state.
Halves::Halves(std::span<const Transition> transitions)
    : states_(static_cast<std::uint32_t>(transitions.size() / kRows)),
      losses_(std::size_t{states_} * states_) {
  for (const Transition one : transitions)
    steps_.push_back(static_cast<Sum>(next_state(one) * kRows + gain(one)));
  for (std::uint32_t rows = 0; rows < from_low_.size(); ++rows) {
    from_high_[rows] = step(step(0, rows / kRows), rows);
    from_low_[rows] = step(step(0, rows), rows / kRows);
  }
  std::vector<bool> is_done(states_);
  for (std::uint32_t half = 0; half < kRows * kRows * kRows; ++half) {
    const Sum low = step(from_low_[half % from_low_.size()], half >> (2 * kSide));
    if (is_done[low / kRows]) continue;
    is_done[low / kRows] = true;
    for (std::uint32_t high = 0; high < states_; ++high) {
      const Sum both = step(step(step(high * kRows, half >> (2 * kSide)), half >> kSide), half);
      losses_[low / kRows * states_ + high] = static_cast<std::uint8_t>(low % kRows - both % kRows);
    }
  }
}

void Halves::answer_each(std::span<const std::uint64_t> indices,
                         std::uint8_t* __restrict answers) const {
  // Two passes over a group keep the processor from waiting for the look-ups of one layout.
  constexpr std::size_t kGroup = 256;
  for (std::size_t first = 0; first < indices.size(); first += kGroup, answers += kGroup) {
    const std::size_t size = std::min(kGroup, indices.size() - first);
    std::array<Sum, kGroup> lows;
    std::array<Sum, kGroup> highs;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t index = indices[first + i];
      lows[i] = step(from_low_[index % from_low_.size()], index >> (2 * kSide));
      highs[i] = step(from_high_[index >> (4 * kSide)], index >> (3 * kSide));
    }
    for (std::size_t i = 0; i < size; ++i) {
      answers[i] = static_cast<std::uint8_t>((lows[i] + highs[i]) % kRows -
                                             losses_[lows[i] / kRows * states_ + highs[i] / kRows]);
    }
  }
}

}  // namespace firenet
