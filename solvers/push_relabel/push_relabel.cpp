// push-relabel: maximum matching for large boards. Karp and Sipser's rule first settles, 64 cells
// at a time, all that is forced. FIFO push-relabel with global relabelling then matches the rest.
//
// Cost: memory in proportion to the cells. Time is O(cells^2) at worst; docs/performance.md has its
// growth on random boards.
// Tested against every other solver on all layouts up to 4x4, and by certificate on large boards.
#include "core/builtin.hpp"
#include "core/scratch.hpp"
#include "push_relabel/matcher.hpp"

namespace firenet {
namespace {

// If a segment has one cell left, some best placement uses that cell. Places one on each segment
// that crosses such a cell, takes those segments out of `cells`, and returns how many they are.
int place_forced(const BitBoard& board, Bits& cells) {
  Bits after = board.no_cells();
  Bits before = board.no_cells();
  Bits lone = board.no_cells();
  const auto place_along = [&](Along along, Along across) {
    board.mark_after(along, cells, after);
    board.mark_before(along, cells, before);
    for (std::size_t i = 0; i < cells.size(); ++i) lone[i] = cells[i] & ~after[i] & ~before[i];
    board.mark_after(across, lone, after);
    board.mark_before(across, lone, before);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] &= ~(lone[i] | after[i] | before[i]);
      lone[i] &= ~after[i];
    }
    return count(lone);
  };
  // A round costs the same however little it places, so the last few are left to the matching.
  const int worth_a_round = 1 + static_cast<int>(cells.size() / 64);
  int placed = 0;
  for (int gain = worth_a_round; gain >= worth_a_round; placed += gain) {
    gain = place_along(Along::rows, Along::cols);
    gain += place_along(Along::cols, Along::rows);
  }
  return placed;
}

}  // namespace

class PushRelabel final : public Solver {
 public:
  PushRelabel() : Solver("push-relabel", "Forced moves in bulk, then push-relabel matching") {}

 private:
  int answer(const Board& board) const override {
    Scratch scratch;
    const BitBoard bits(board, scratch.memory());
    Bits cells = bits.open_cells();
    const int forced = place_forced(bits, cells);
    // A start that fills every segment of one kind needs no graph.
    const Bits start = bits.place_greedily(cells);
    const int greedy = count(start);
    for (const Along along : {Along::rows, Along::cols}) {
      if (greedy == count(bits.firsts(along, cells))) return forced + greedy;
    }
    SegmentGraph graph(bits, cells, start);
    return forced + complete_matching(graph);
  }
};

template const Solver* builtin<PushRelabel>();

}  // namespace firenet
