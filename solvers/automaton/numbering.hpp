#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace firenet {

// Gives the automaton's states consecutive numbers. Many threads may find() at once, while none
// adds.
template <class ColumnSets>
class Numbering {
 public:
  std::uint32_t size() const { return static_cast<std::uint32_t>(known_.size()); }
  const ColumnSets& operator[](std::uint32_t number) const { return known_[number]; }

  std::optional<std::uint32_t> find(const ColumnSets& sets) const {
    const Slot& slot = slots_[place_of(sets, tag_of(sets))];
    return slot.tag != 0 ? std::optional(slot.number) : std::nullopt;
  }

  std::uint32_t find_or_add(const ColumnSets& sets) {
    if (2 * known_.size() >= slots_.size()) grow();
    const std::uint32_t tag = tag_of(sets);
    Slot& slot = slots_[place_of(sets, tag)];
    if (slot.tag == 0) {
      slot = {tag, size()};
      known_.push_back(sets);
    }
    return slot.number;
  }

 private:
  // Open addressing. A part of the hash, never 0, saves fetching the states that differ.
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t number = 0;
  };

  static std::uint32_t tag_of(const ColumnSets& sets) {
    return static_cast<std::uint32_t>(sets.hash() >> 32) | 0x8000'0000;
  }

  // The state's slot, or the empty one where it belongs.
  std::size_t place_of(const ColumnSets& sets, std::uint32_t tag) const {
    for (std::size_t place = tag;; ++place) {
      place &= slots_.size() - 1;
      const Slot& slot = slots_[place];
      if (slot.tag == 0 || (slot.tag == tag && known_[slot.number] == sets)) return place;
    }
  }

  void grow() {
    std::vector<Slot> larger(2 * slots_.size());
    for (const Slot& slot : slots_) {
      if (slot.tag == 0) continue;
      std::size_t place = slot.tag & (larger.size() - 1);
      while (larger[place].tag != 0) place = (place + 1) & (larger.size() - 1);
      larger[place] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::deque<ColumnSets> known_;
};

}  // namespace firenet
