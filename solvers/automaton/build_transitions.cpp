#include "automaton/numbering.hpp"
#include "automaton/row_table.hpp"
#include "automaton/ways.hpp"

namespace firenet {
namespace {

// Numbers the states in the order in which a breadth-first search meets them.
template <class ColumnSets>
class Builder {
 public:
  Builder(int width, Radix radix)
      : ways_{width, radix.with_holes() ? Obstacles::walls_and_holes : Obstacles::walls},
        radix_(radix) {}

  std::vector<Transition> build() && {
    const std::size_t rows = radix_.fillings(ways_.width);
    states_.find_or_add(ColumnSets::full());
    for (std::uint32_t state = 0; state < states_.size(); ++state) {
      transitions_.resize((state + 1) * rows);
      fill_rows(states_[state], 0, state * rows, 0);
    }
    return std::move(transitions_);
  }

 private:
  // Fills in every row whose cells before column `start` are those of `slot`.
  void fill_rows(const ColumnSets& sets, int start, std::size_t slot, int count) {
    ways_.for_each_step(
        start, sets, [&](int wall, unsigned holes, int gain, const ColumnSets& next) {
          const std::size_t with_holes = slot + radix_.index_of_eight({0, holes});
          if (wall == ways_.width) {
            transitions_[with_holes] = (states_.find_or_add(next) << 8) | (count + gain);
          } else {
            fill_rows(next, wall + 1, with_holes + radix_.fillings(wall), count + gain);
          }
        });
  }

  RowWays ways_;
  Radix radix_;
  Numbering<ColumnSets> states_;
  std::vector<Transition> transitions_;
};

}  // namespace

std::vector<Transition> build_transitions(int width, Radix radix) {
  return width <= 6 ? Builder<ColumnSets<6>>(width, radix).build()
                    : Builder<ColumnSets<kMaxRowTableWidth>>(width, radix).build();
}

}  // namespace firenet
