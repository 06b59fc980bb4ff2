// automaton: reads the board a row at a time, and remembers only a count and which sets of columns
// a best placement can leave free (see column_sets.hpp). Few such states exist, so for layouts in
// bulk all steps are tabulated, and a row costs one look-up.
//
// Cost: a few word operations a cell for one board. In bulk, one vector add for 64 layouts of a 6x6
// run, after a table is built once for each width: 0.2 MB for width 6 and 31 MB for width 8.
// Tested against every other solver on all layouts up to 4x4, and against profile-dp on all of 6x7.
#include <array>
#include <mutex>
#include <optional>

#include "automaton/column_sets.hpp"
#include "automaton/halves.hpp"
#include "automaton/row_table.hpp"
#include "core/builtin.hpp"

namespace firenet {
namespace {

template <class ColumnSets>
int read_board(const Board& board) {
  const int width = board.shape().narrow_side();
  const bool transpose = board.cols() > width;
  SegmentStep segment(ColumnSets::full());
  int count = 0;
  for (int line = 0; line < board.shape().long_side(); ++line) {
    for (int across = 0; across < width; ++across) {
      if ((transpose ? board.at(across, line) : board.at(line, across)) == Cell::open) {
        segment.read_open_cell(across);
      } else {
        count += segment.gain();
        segment = SegmentStep(segment.after().with_wall(across));
      }
    }
    count += segment.gain();
    segment = SegmentStep(segment.after());
  }
  return count;
}

}  // namespace

class Automaton final : public Solver {
 public:
  Automaton()
      : Solver("automaton", "A finite automaton that reads a row in one look-up",
               {.narrow_side = kMaxRowTableWidth, .holes = false}) {}

 private:
  struct LazyTable {
    std::once_flag built;
    std::vector<Transition> transitions;
    std::optional<RowTable> table;
  };

  int answer(const Board& board) const override {
    return board.shape().narrow_side() <= 6 ? read_board<ColumnSets<6>>(board)
                                            : read_board<ColumnSets<kMaxRowTableWidth>>(board);
  }

  // Runs are far faster by rows, even where the columns are shorter.
  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    const Shape shape = first.shape();
    const bool by_rows = shape.cols() <= kMaxRowTableWidth && shape.rows() > 2;
    table(by_rows ? shape.cols() : shape.narrow_side()).answer_run(first, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    const RowTable& rows = table(shape.narrow_side());
    if (shape != Shape(Halves::kSide, Halves::kSide))
      return rows.answer_each(shape, indices, answers);
    static const Halves halves(tables_[Halves::kSide].transitions);
    halves.answer_each(indices, answers.data());
  }

  const RowTable& table(int width) const {
    LazyTable& lazy = tables_[width];
    std::call_once(lazy.built, [&] {
      lazy.transitions = build_transitions(width);
      lazy.table.emplace(width, lazy.transitions);
    });
    return *lazy.table;
  }

  mutable std::array<LazyTable, kMaxRowTableWidth + 1> tables_;
};

template const Solver* builtin<Automaton>();

}  // namespace firenet
