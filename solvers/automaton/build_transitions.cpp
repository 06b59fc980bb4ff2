#include <unordered_map>

#include "automaton/family.hpp"
#include "automaton/row_table.hpp"

namespace firenet {
namespace {

// Numbers the families in the order in which a breadth-first search meets them.
template <class Family>
class Builder {
 public:
  explicit Builder(int width) : width_(width) {}

  std::vector<Transition> build() && {
    number(Family::full());
    for (std::size_t state = 0; state < families_.size(); ++state) {
      transitions_.resize((state + 1) << width_);
      fill_rows(Family(families_[state]), 0, state << width_, 0);
    }
    return std::move(transitions_);
  }

 private:
  struct Hash {
    std::size_t operator()(const Family& family) const { return family.hash(); }
  };

  std::uint32_t number(const Family& family) {
    const auto [entry, is_new] = numbers_.try_emplace(family, families_.size());
    if (is_new) families_.push_back(family);
    return entry->second;
  }

  // Fills in every row whose walls before column `start` are the low bits of `slot`.
  void fill_rows(const Family& family, int start, std::size_t slot, int count) {
    for_each_continuation(family, start, width_, [&](int wall, int gain, const Family& next) {
      if (wall == width_) {
        transitions_[slot] = (number(next) << 8) | (count + gain);
      } else {
        fill_rows(next, wall + 1, slot | (std::size_t{1} << wall), count + gain);
      }
    });
  }

  int width_;
  std::vector<Family> families_;
  std::unordered_map<Family, std::uint32_t, Hash> numbers_;
  std::vector<Transition> transitions_;
};

}  // namespace

std::vector<Transition> build_transitions(int width) {
  return width <= 6 ? Builder<Family<6>>(width).build()
                    : Builder<Family<kMaxRowTableWidth>>(width).build();
}

}  // namespace firenet
