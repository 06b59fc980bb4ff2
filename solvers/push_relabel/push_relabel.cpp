// push-relabel: maximum matching for large boards. Karp and Sipser's rule first settles, 64 cells
// at a time, all that is forced. FIFO push-relabel with global relabelling then matches the rest.
//
// Cost: memory in proportion to the cells. Time is O(cells^2) at worst; docs/performance.md has its
// growth on random boards.
// Tested against every other solver on all layouts up to 4x4, and by certificate on large boards.
#include "core/builtin.hpp"
#include "core/scratch.hpp"
#include "push_relabel/placement.hpp"

namespace firenet {

class PushRelabel final : public Solver {
 public:
  PushRelabel() : Solver("push-relabel", "Forced moves in bulk, then push-relabel matching") {}

 private:
  int answer(const Board& board) const override {
    Scratch scratch(board.shape());
    return most_blockhouses(board, scratch.memory());
  }
};

template const Solver* builtin<PushRelabel>();

}  // namespace firenet
