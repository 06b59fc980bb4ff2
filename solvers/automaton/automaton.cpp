// automaton: reads the board a row at a time, and remembers only a count and which sets of columns
// a best placement can leave free (see column_sets.hpp). Few such states exist, so for boards in
// bulk all steps are tabulated, and a row costs one look-up.
//
// Cost: a few word operations a cell for one board. In bulk, one vector add for 64 layouts of a 6x6
// run, after a table is built once for each width: 0.2 MB for width 6, or 14 MB with holes, and 31
// MB for width 8. Tested against every other solver on all boards up to 4x4, and against profile-dp
// on all layouts of 6x7 and all boards of 5x5.
#include <algorithm>
#include <array>
#include <functional>
#include <mutex>
#include <optional>

#include "automaton/column_sets.hpp"
#include "automaton/halves.hpp"
#include "automaton/row_table.hpp"
#include "core/batch.hpp"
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
      const Cell cell = transpose ? board.at(across, line) : board.at(line, across);
      if (cell == Cell::open) segment.read_open_cell(across);
      if (cell != Cell::wall) continue;
      count += segment.gain();
      segment = SegmentStep(segment.after().with_wall(across));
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
               {.narrow_side = kMaxRowTableWidth}) {}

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

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    answer_any_run({first.shape(), kLayouts, first.index()}, answers);
  }

  void answer_run_with_holes(Shape shape, std::uint64_t first,
                             std::span<std::uint8_t> answers) const override {
    answer_any_run({shape, kWithHoles, first}, answers);
  }

  // Runs are far faster by rows, even where the columns are shorter.
  void answer_any_run(const RunStart& run, std::span<std::uint8_t> answers) const {
    const Shape shape = run.shape;
    const bool by_rows = shape.cols() <= widest_row_table(run.radix) && shape.rows() > 2;
    built(by_rows ? shape.cols() : shape.narrow_side(), run.radix).table->answer_run(run, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    const LazyTable& rows = built(shape.narrow_side(), kLayouts);
    if (shape != Shape(Halves::kSide, Halves::kSide))
      return rows.table->answer_masks(shape, indices.data(), nullptr, answers);
    static const Halves halves(rows.transitions);
    halves.answer_each(indices, answers.data());
  }

  void answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                    std::span<const std::uint64_t> holes,
                    std::span<std::uint8_t> answers) const override {
    const Radix radix(std::ranges::any_of(holes, std::identity()));
    if (shape.narrow_side() > widest_row_table(radix))
      return Solver::answer_masks(shape, walls, holes, answers);
    built(shape.narrow_side(), radix)
        .table->answer_masks(shape, walls.data(), radix.with_holes() ? holes.data() : nullptr,
                             answers);
  }

  // Boards without a table must not be packed, since answer_masks() would send them back here.
  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override {
    answer_packed(*this, boards, answers, [](const Workload& work, std::size_t count) {
      return count >= kBoardsWorthATable &&
             work.shape.narrow_side() <= widest_row_table(work.radix());
    });
  }

  const LazyTable& built(int width, Radix radix) const {
    LazyTable& lazy = tables_[width][radix.with_holes() ? 1 : 0];
    std::call_once(lazy.built, [&] {
      lazy.transitions = build_transitions(width, radix);
      lazy.table.emplace(width, radix, lazy.transitions);
    });
    return lazy;
  }

  mutable std::array<std::array<LazyTable, 2>, kMaxRowTableWidth + 1> tables_;
};

template const Solver* builtin<Automaton>();

}  // namespace firenet
