// The fewest guards are a smallest maximal matching, which is NP-hard to find. A row segment that
// stays empty needs a blockhouse in the column segment of each of its open cells. So a column is
// free, taken, or owed one.
#include "boards/measure/guards.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <unordered_map>

#include <climits>

#include <firenet/error.hpp>

#include "boards/measure/algorithms.hpp"
#include "boards/measure/line_scan.hpp"
#include "boards/measure/measure.hpp"
#include "boards/measure/open_cells.hpp"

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

  static std::uint32_t state_of(std::uint32_t taken, std::uint32_t owed) {
    return taken | owed << kOwed;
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
  return guards;
}

}  // namespace

std::vector<Position> place_guards(const Board& board) {
  find_measure("guards").require(board);
  std::vector<Position> guards;
  const auto add = [&](const Component& part) {
    const Batch batch(part.board);
    Board spare = part.board;
    for (const auto [row, col] :
         suits_search(batch, 0, spare) ? search_guards(part.board) : scan_guards(batch))
      guards.push_back({part.corner.row + row, part.corner.col + col});
  };
  if (board.shape().narrow_side() <= 8) {
    add({{0, 0}, board});
  } else {
    for_each_component(board, add);
  }
  std::ranges::sort(guards, {}, [](Position at) { return std::pair(at.row, at.col); });
  check_guards(board, guards);
  return guards;
}

std::vector<std::vector<GuardMove>> guard_moves(int width, std::uint32_t open,
                                                std::uint32_t walls) {
  const GuardRule<GuardCount> rule(width);
  std::vector<std::vector<GuardMove>> moves(rule.states());
  const auto add_moves_from = [&](std::uint32_t start) {
    std::map<std::uint32_t, GuardCount> reached;
    if (const auto state = rule.after_walls(start, walls, 0)) reached[*state] = GuardCount::start();
    for (LineBits left{open, walls}; left.open != 0;) {
      const LineSegment segment{0, left.take_segment()};
      for (const auto& [state, total] : std::exchange(reached, {}))
        rule.extend(state, total, segment,
                    [&](std::uint32_t next, GuardCount more) { reached[next].add(more); });
    }
    for (const auto& [state, total] : reached)
      moves[rule.slot_of(start)].push_back({static_cast<std::uint16_t>(rule.slot_of(state)),
                                            static_cast<std::uint8_t>(total.guards)});
  };
  for (std::uint32_t taken = 0; taken < 1U << width; ++taken) {
    for (std::uint32_t owed = 0; owed < 1U << width; ++owed) {
      if ((taken & owed) == 0) add_moves_from(rule.state_of(taken, owed));
    }
  }
  return moves;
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

namespace {

// The fewest guards of a board with few open cells, however far apart they lie. Some guard must see
// the cell that the fewest others see, so each of those is tried. Cells that no longer see each
// other are guarded apart.

class GuardSearch {
 public:
  using CellSet = std::uint64_t;

  explicit GuardSearch(const std::vector<OpenCell>& cells) : seen_(cells.size()) {
    for (std::size_t from = 0; from < cells.size(); ++from) {
      for (std::size_t to = 0; to < cells.size(); ++to)
        seen_[from] |= CellSet{cells[from].sees(cells[to]) ? 1U : 0U} << to;
    }
  }

  // `free` are the cells that no guard sees yet.
  CellSet fewest_for(CellSet free) {
    if (free == 0) return 0;
    if (const CellSet group = first_group(free); group != free)
      return fewest_for(group) | fewest_for(free ^ group);
    if (const auto known = known_.find(free); known != known_.end()) return known->second;
    CellSet best = ~CellSet{0};
    for (CellSet left = fewest_choices(free); left != 0; left &= left - 1) {
      const CellSet guards = (left & -left) | fewest_for(free & ~seen_[std::countr_zero(left)]);
      if (std::popcount(guards) < std::popcount(best)) best = guards;
    }
    return known_[free] = best;
  }

 private:
  CellSet first_group(CellSet free) const {
    CellSet group = free & -free;
    for (CellSet done = 0; done != group;) {
      const int cell = std::countr_zero(group ^ done);
      done |= CellSet{1} << cell;
      group |= seen_[cell] & free;
    }
    return group;
  }

  CellSet fewest_choices(CellSet free) const {
    CellSet fewest = free;
    for (CellSet left = free; left != 0; left &= left - 1) {
      const CellSet choices = seen_[std::countr_zero(left)] & free;
      if (std::popcount(choices) < std::popcount(fewest)) fewest = choices;
    }
    return fewest;
  }

  std::vector<CellSet> seen_;  // From each cell.
  std::unordered_map<CellSet, CellSet> known_;
};

}  // namespace

std::vector<Position> search_guards(const Board& board) {
  const std::vector<OpenCell> cells = open_cells(board);
  assert(cells.size() <= kFewOpenCells);
  std::vector<Position> guards;
  for (auto left = GuardSearch(cells).fewest_for((std::uint64_t{1} << cells.size()) - 1); left != 0;
       left &= left - 1)
    guards.push_back(cells[std::countr_zero(left)].at);
  return guards;
}

// Follows each guard's bullets over the board, and shares no code with the ways to find guards.

void check_guards(const Board& board, const std::vector<Position>& guards) {
  const auto is_on_board = [&](Position at) {
    return at.row >= 0 && at.row < board.rows() && at.col >= 0 && at.col < board.cols();
  };
  Board unseen = board;  // What a guard sees becomes a hole.
  for (const Position guard : guards) {
    if (!is_on_board(guard) || unseen.at(guard.row, guard.col) != Cell::open)
      throw CheckError("a guard stands on no open cell, or sees another");
    for (const Position step : {Position{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
      for (Position at = guard; is_on_board(at) && board.at(at.row, at.col) != Cell::wall;
           at = {at.row + step.row, at.col + step.col})
        unseen.set(at.row, at.col, Cell::hole);
    }
  }
  if (std::ranges::count(unseen.cells(), Cell::open) != 0)
    throw CheckError("no guard sees one of the open cells");
}

}  // namespace firenet
