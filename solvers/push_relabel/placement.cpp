#include "push_relabel/placement.hpp"

#include "push_relabel/matcher.hpp"

namespace firenet {
namespace {

// The first steps, which work on whole words. They share three sets, since fresh memory costs as
// much as a pass over it.
class Reduction {
 public:
  explicit Reduction(const BitBoard& board)
      : board_(board),
        cells_(board.open_cells()),
        after_(board.no_cells()),
        before_(board.no_cells()),
        chosen_(board.no_cells()) {}

  // Those that are still to be decided.
  const Bits& cells() const { return cells_; }

  // Calls place(blockhouses) for each batch that some best placement has, and returns how many
  // they were. A round costs the same however little it places, so the last few are left.
  template <class Place>
  int place_forced(Place place) {
    const int worth_a_round = 1 + static_cast<int>(cells_.size() / 6);
    int placed = 0;
    for (int gain = worth_a_round; gain >= worth_a_round && has_cells_; placed += gain) {
      gain = 0;
      for (const Along along : {Along::rows, Along::cols}) {
        if (!has_cells_) break;
        choose_forced_cells(along);
        place(chosen_);
        gain += count(chosen_);
      }
    }
    return placed;
  }

  // A greedy placement on the rest, if it fills every segment of one kind and so is a best one.
  const Bits* best_greedy() {
    board_.place_greedily(cells_, chosen_);
    const int placed = count(chosen_);
    for (const Along along : {Along::rows, Along::cols}) {
      board_.mark_firsts(along, cells_, after_);
      if (placed == count(after_)) return &chosen_;
    }
    return nullptr;
  }

 private:
  // If a segment has one cell left, some best placement uses that cell. Chooses one on each segment
  // that crosses such a cell, and takes those segments out.
  void choose_forced_cells(Along along) {
    const Along across = along == Along::rows ? Along::cols : Along::rows;
    board_.mark_after(along, cells_, after_);
    board_.mark_before(along, cells_, before_);
    std::uint64_t any = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i)
      any |= chosen_[i] = cells_[i] & ~after_[i] & ~before_[i];
    if (any == 0) return;
    board_.mark_after(across, chosen_, after_);
    board_.mark_before(across, chosen_, before_);
    any = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      any |= cells_[i] &= ~(chosen_[i] | after_[i] | before_[i]);
      chosen_[i] &= ~after_[i];
    }
    has_cells_ = any != 0;
  }

  const BitBoard& board_;
  Bits cells_;
  Bits after_;
  Bits before_;
  Bits chosen_;
  bool has_cells_ = true;
};

}  // namespace

int most_blockhouses(const Board& board, std::pmr::memory_resource* memory) {
  const BitBoard bits(board, memory);
  Reduction reduction(bits);
  const int forced = reduction.place_forced([](const Bits&) {});
  if (const Bits* greedy = reduction.best_greedy()) return forced + count(*greedy);
  SegmentGraph graph(bits, reduction.cells());
  return forced + complete_matching(graph);
}

Bits best_placement(const Board& board, std::pmr::memory_resource* memory) {
  const BitBoard bits(board, memory);
  Bits placed = bits.no_cells();
  const auto place = [&](const Bits& more) {
    for (std::size_t i = 0; i < placed.size(); ++i) placed[i] |= more[i];
  };
  Reduction reduction(bits);
  reduction.place_forced(place);
  if (const Bits* greedy = reduction.best_greedy()) {
    place(*greedy);
  } else {
    SegmentGraph graph(bits, reduction.cells());
    complete_matching(graph);
    graph.add_placement(reduction.cells(), placed);
  }
  return placed;
}

}  // namespace firenet
