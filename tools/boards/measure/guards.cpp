// The fewest guards are a smallest maximal matching, which is NP-hard to find. A row segment that
// stays empty needs a blockhouse in the column segment of each of its open cells. So a column is
// free, taken, or owed one.
#include "boards/measure/guards.hpp"

#include <bit>
#include <memory>

#include <climits>

#include "boards/measure/algorithms.hpp"
#include "boards/measure/line_scan.hpp"
#include "boards/measure/measure.hpp"

namespace firenet {
namespace {

struct GuardCount {
  int guards = INT_MAX;

  static GuardCount start() { return {0}; }
  bool is_empty() const { return guards == INT_MAX; }
  void add(GuardCount other) { guards = std::min(guards, other.guards); }
  // With room for one more guard, whose place is then set.
  GuardCount extended() const { return {guards + 1}; }
  void set_last(int /*line*/, std::uint32_t /*column*/) {}
};

// The same with the guards' places, in lists that share their starts.
struct GuardList {
  struct Link {
    Position place;  // Its line, and its place in that.
    std::shared_ptr<const Link> before;

    Link(Position its_place, std::shared_ptr<const Link> its_before)
        : place(its_place), before(std::move(its_before)) {}
    // Without recursion, since a list can be long.
    ~Link() {
      while (before.use_count() == 1) before = before->before;
    }
  };

  int guards = INT_MAX;
  Position last = {};
  std::shared_ptr<const Link> others = nullptr;

  static GuardList start() { return {0}; }
  bool is_empty() const { return guards == INT_MAX; }
  void add(const GuardList& other) {
    if (other.guards < guards) *this = other;
  }
  GuardList extended() const {
    return {guards + 1, {}, guards == 0 ? nullptr : std::make_shared<const Link>(last, others)};
  }
  void set_last(int line, std::uint32_t column) { last = {line, std::countr_zero(column)}; }
};

// A state has the taken columns in its low half, and the owed ones in its high half.
template <class Guards>
class GuardRule {
 public:
  using Total = Guards;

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
  static void extend(std::uint32_t state, const Total& total, LineSegment segment, Reach reach) {
    const std::uint32_t free = segment.open & ~state;
    reach(state | free << kOwed, total);
    if (free == 0) return;
    Total more = total.extended();
    for (std::uint32_t left = free; left != 0; left &= left - 1) {
      const std::uint32_t col = left & -left;
      more.set_last(segment.line, col);
      reach((state | col) & ~(col << kOwed), more);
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

std::vector<Position> scan_guards(const Batch& batch) {
  const GuardList list = LineScan<GuardRule<GuardList>>(batch).total_of(0).extended();
  std::vector<Position> guards;
  for (const GuardList::Link* link = list.others.get(); link != nullptr; link = link->before.get())
    guards.push_back(cell_of_line(batch.shape(), link->place.row, link->place.col));
  std::ranges::sort(guards, {}, [](Position at) { return std::pair(at.row, at.col); });
  return guards;
}

}  // namespace

std::vector<Position> place_guards(const Board& board) {
  find_measure("guards").require(board);
  const Batch batch(board);
  Board spare = board;
  std::vector<Position> guards =
      suits_search(batch, 0, spare) ? search_guards(board) : scan_guards(batch);
  check_guards(board, guards);
  return guards;
}

Values fewest_guards(const Batch& batch) {
  std::optional<LineScan<GuardRule<GuardCount>>> scan;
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
