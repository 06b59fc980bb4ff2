// running-sum: flawed on purpose. It has the mistake of a published solution that passes the
// puzzle's sample. Along each line through a cell it adds 1 for a blockhouse and -1 for a wall, and
// allows the cell if the sum stays under 2. A wall thus excuses a conflict that it does not
// separate.
//
// Cost: exponential in the cells.
// Tested to be wrong on 0, 0, 141 and 39,337 square layouts of sides 1 to 4.
#include <algorithm>
#include <array>

#include "core/builtin.hpp"

namespace firenet {
namespace {

constexpr int kMaxCells = 36;

class Search {
 public:
  explicit Search(const Board& board) : board_(board) {
    std::ranges::transform(board.cells(), weights_.begin(),
                           [](Cell cell) { return cell == Cell::wall ? -1 : 0; });
  }

  // The most blockhouses that can be added at `cell` and after it.
  int most_from(int cell) {
    if (cell == board_.shape().cells()) return 0;
    int most = most_from(cell + 1);
    if (board_.cells()[cell] != Cell::open) return most;

    const int cols = board_.cols();
    weights_[cell] = 1;
    if (stays_under_two(cell - cell % cols, 1, cols) &&
        stays_under_two(cell % cols, cols, board_.rows())) {
      most = std::max(most, 1 + most_from(cell + 1));
    }
    weights_[cell] = 0;
    return most;
  }

 private:
  bool stays_under_two(int first, int stride, int length) const {
    int sum = 0;
    for (int i = 0; i < length && sum < 2; ++i) sum += weights_[first + i * stride];
    return sum < 2;
  }

  const Board& board_;
  std::array<int, kMaxCells> weights_{};
};

}  // namespace

class RunningSum final : public Solver {
 public:
  RunningSum()
      : Solver("running-sum", "A published search in which any earlier wall excuses a conflict",
               {.cells = kMaxCells}) {}

 private:
  int answer(const Board& board) const override { return Search(board).most_from(0); }
};

template const Solver* builtin<RunningSum>();

}  // namespace firenet
