#include <unordered_map>

#include "automaton/column_sets.hpp"
#include "automaton/row_table.hpp"

namespace firenet {
namespace {

// Numbers the states in the order in which a breadth-first search meets them.
template <class ColumnSets>
class Builder {
 public:
  explicit Builder(int width) : width_(width) {}

  std::vector<Transition> build() && {
    number(ColumnSets::full());
    for (std::size_t state = 0; state < known_.size(); ++state) {
      transitions_.resize((state + 1) << width_);
      fill_rows(ColumnSets(known_[state]), 0, state << width_, 0);
    }
    return std::move(transitions_);
  }

 private:
  struct Hash {
    std::size_t operator()(const ColumnSets& sets) const { return sets.hash(); }
  };

  std::uint32_t number(const ColumnSets& sets) {
    const auto [entry, is_new] = numbers_.try_emplace(sets, known_.size());
    if (is_new) known_.push_back(sets);
    return entry->second;
  }

  // Fills in every row whose walls before column `start` are the low bits of `slot`.
  void fill_rows(const ColumnSets& sets, int start, std::size_t slot, int count) {
    for_each_continuation(sets, start, width_, [&](int wall, int gain, const ColumnSets& next) {
      if (wall == width_) {
        transitions_[slot] = (number(next) << 8) | (count + gain);
      } else {
        fill_rows(next, wall + 1, slot | (std::size_t{1} << wall), count + gain);
      }
    });
  }

  int width_;
  std::vector<ColumnSets> known_;
  std::unordered_map<ColumnSets, std::uint32_t, Hash> numbers_;
  std::vector<Transition> transitions_;
};

}  // namespace

std::vector<Transition> build_transitions(int width) {
  return width <= 6 ? Builder<ColumnSets<6>>(width).build()
                    : Builder<ColumnSets<kMaxRowTableWidth>>(width).build();
}

}  // namespace firenet
