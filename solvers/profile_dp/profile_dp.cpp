// profile-dp: dynamic programming over the columns whose current segment is taken (profile.hpp).
// For runs, the board is read from both ends, and the two profiles meet (low_rows.hpp,
// wide_run.hpp).
//
// Cost: 2^width / 16 vector steps a cell, where the width is the narrow side. In a run of up to 8
// columns, a few vector steps for 32 layouts, after a table is built once for each width: 0.25 MB
// for width 6 and 17 MB for width 8.
// Tested against every other solver on all boards up to 4x4, and against automaton on all layouts
// of 6x7 and all boards of 5x5.
#include <array>
#include <mutex>
#include <optional>

#include "core/builtin.hpp"
#include "profile_dp/low_rows.hpp"
#include "profile_dp/profile.hpp"
#include "profile_dp/wide_run.hpp"

namespace firenet {
namespace {

constexpr int kMaxWidth = 16;

template <int Width>
int read_board(const Board& board) {
  const int width = board.shape().narrow_side();
  const bool transpose = board.cols() > width;
  Profile<Width> profile;
  int common = 0;
  for (int line = 0; line < board.shape().long_side(); ++line) {
    Profile<Width> before_segment = profile;
    for (int across = 0; across < width; ++across) {
      const Cell cell = transpose ? board.at(across, line) : board.at(line, across);
      if (cell == Cell::open) profile.read_open_cell(before_segment, across);
      if (cell != Cell::wall) continue;
      profile.read_wall(across);
      before_segment = profile;
    }
    common += profile.take_common();
  }
  return common + profile.best();
}

}  // namespace

class ProfileDp final : public Solver {
 public:
  ProfileDp()
      : Solver("profile-dp", "Dynamic programming over sets of taken columns",
               {.narrow_side = kMaxWidth}) {}

 private:
  struct LazyTable {
    std::once_flag built;
    std::optional<LowRows> table;
  };

  int answer(const Board& board) const override {
    return with_profile_width<kMaxWidth>(board.shape().narrow_side(),
                                         [&]<int Width>() { return read_board<Width>(board); });
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    if (!meet({first.shape(), kLayouts, first.index()}, answers))
      Solver::answer_run(first, answers);
  }

  void answer_run_with_holes(Shape shape, std::uint64_t first,
                             std::span<std::uint8_t> answers) const override {
    if (!meet({shape, kWithHoles, first}, answers))
      Solver::answer_run_with_holes(shape, first, answers);
  }

  // False if the shape has too few rows to meet in the middle.
  bool meet(const RunStart& run, std::span<std::uint8_t> answers) const {
    const int cols = run.shape.cols();
    if (cols > LowRows::kMaxWidth) {
      answer_wide_run(run, answers);
      return true;
    }
    if (run.shape.rows() < LowRows::rows_for(cols, run.radix)) return false;
    LazyTable& lazy = tables_[cols][run.radix.with_holes() ? 1 : 0];
    std::call_once(lazy.built, [&] { lazy.table.emplace(cols, run.radix); });
    lazy.table->answer_run(run, answers);
    return true;
  }

  mutable std::array<std::array<LazyTable, 2>, LowRows::kMaxWidth + 1> tables_;
};

template const Solver* builtin<ProfileDp>();

}  // namespace firenet
