#include <iostream>

#include <firenet/registry.hpp>
#include <firenet/sweep.hpp>

// A tempting guess: one blockhouse for each row segment.
class RowSegments : public firenet::Solver {
 public:
  RowSegments() : Solver("row-segments", "Counts the row segments", {.holes = false}) {}

 private:
  int answer(const firenet::Board& board) const override {
    int segments = 0;
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) {
        const bool follows_wall = col == 0 || board.at(row, col - 1) == firenet::Cell::wall;
        if (follows_wall && board.at(row, col) == firenet::Cell::open) ++segments;
      }
    }
    return segments;
  }
};

int main() {
  const RowSegments mine;
  const firenet::Space space(firenet::Shape(3, 3));
  const firenet::SweepResult result =
      firenet::sweep(space, {&mine, &firenet::find_solver("matching")});
  const firenet::SolverResult& found = result.shapes[0].solvers[0];
  std::cout << found.mismatches << " of " << found.boards << " layouts are wrong\n";
  if (!result.ok()) std::cout << to_string(found.counterexamples[0]);
}
