// The fewest guards are a smallest maximal matching, which is NP-hard to find. A row segment that
// stays empty needs a blockhouse in the column segment of each of its open cells. So a column is
// free, taken, or owed one.
#include <climits>

#include "measure/algorithms.hpp"
#include "measure/line_scan.hpp"

namespace firenet {
namespace {

// A state has the taken columns in its low half, and the owed ones in its high half.
class GuardRule {
 public:
  struct Total {
    int guards = INT_MAX;

    static Total start() { return {0}; }
    bool is_empty() const { return guards == INT_MAX; }
    void add(Total other) { guards = std::min(guards, other.guards); }
  };

  explicit GuardRule(int width) {
    for (int col = 0; col < width; ++col, states_ *= 3) {
      for (std::size_t set = 0; set < std::size_t{1} << col; ++set)
        in_base_3_.push_back(in_base_3_[set] + states_);
    }
  }

  std::size_t states() const { return states_; }
  std::size_t slot_of(std::uint32_t state) const {
    return in_base_3_[state & kTaken] + 2 * in_base_3_[state >> kOwed];
  }

  static std::optional<std::uint32_t> after_walls(std::uint32_t state, std::uint32_t walls,
                                                  std::uint32_t /*with_open*/) {
    if ((state >> kOwed & walls) != 0) return std::nullopt;
    return state & ~walls;
  }

  template <class Reach>
  static void extend(std::uint32_t state, Total total, std::uint32_t open, Reach reach) {
    reach(state | (open & ~state) << kOwed, total);
    for (std::uint32_t left = open & ~state; left != 0; left &= left - 1) {
      const std::uint32_t col = left & -left;
      reach((state | col) & ~(col << kOwed), {total.guards + 1});
    }
  }

 private:
  static constexpr int kOwed = 16;
  static constexpr std::uint32_t kTaken = (1 << kOwed) - 1;

  std::uint32_t states_ = 1;
  std::vector<std::uint32_t> in_base_3_ = {0};  // Each set of columns, with its bits as digits.
};

// In a wide rectangle, the table of states alone would take longer than a search.
bool suits_search(const Batch& batch, std::size_t i, Board& spare) {
  return batch.shape().narrow_side() > 8 &&
         std::ranges::count(batch.board(i, spare).cells(), Cell::open) <= kFewOpenCells;
}

}  // namespace

Values fewest_guards(const Batch& batch) {
  std::optional<LineScan<GuardRule>> scan;
  Board spare(Shape(1, 1));
  Numbers guards(batch.size());
  for (std::size_t i = 0; i < guards.size(); ++i) {
    if (suits_search(batch, i, spare)) {
      guards[i] = std::ssize(search_guards(batch.board(i, spare)));
    } else {
      guards[i] = (scan ? *scan : scan.emplace(batch)).total_of(i).guards;
    }
  }
  return guards;
}

}  // namespace firenet
