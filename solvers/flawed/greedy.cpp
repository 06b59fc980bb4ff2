// greedy: flawed on purpose. It takes each legal cell in reading order and never reconsiders, so
// its placement is legal but may be too small.
//
// Cost: linear. Tested to be wrong, and never too high.
#include <vector>

#include "core/builtin.hpp"
#include "core/scratch.hpp"

namespace firenet {

class Greedy final : public Solver {
 public:
  Greedy() : Solver("greedy", "Takes each legal cell in reading order") {}

 private:
  int answer(const Board& board) const override {
    Scratch scratch(board.shape());
    std::pmr::vector<bool> col_taken(board.cols(), false, scratch.memory());
    int count = 0;
    for (int row = 0; row < board.rows(); ++row) {
      bool row_taken = false;
      for (int col = 0; col < board.cols(); ++col) {
        if (board.at(row, col) == Cell::wall) {
          row_taken = col_taken[col] = false;
        } else if (board.at(row, col) == Cell::open && !row_taken && !col_taken[col]) {
          row_taken = col_taken[col] = true;
          ++count;
        }
      }
    }
    return count;
  }
};

template const Solver* builtin<Greedy>();

}  // namespace firenet
