// The fewest guards of a board with few open cells, however far apart they lie. Some guard must see
// the cell that the fewest others see, so each of those is tried. Cells that no longer see each
// other are guarded apart.
#include <bit>
#include <cassert>
#include <unordered_map>

#include "boards/measure/algorithms.hpp"
#include "boards/measure/open_cells.hpp"

namespace firenet {
namespace {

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

}  // namespace firenet
