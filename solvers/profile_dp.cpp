// profile-dp: dynamic programming over the columns whose current segment is taken.
//
// Cost: 2^width steps a cell and 2^width integers, where the width is the narrow side.
// Tested against every other solver on all layouts up to 4x4, and on random boards with holes.
#include <algorithm>
#include <vector>

#include "core/builtin.hpp"
#include "core/scratch.hpp"

namespace firenet {
namespace {

// The best counts for the cells read so far, by the set of columns that may be taken.
class Profile {
 public:
  Profile(int width, std::pmr::memory_resource* memory)
      : best_(std::size_t{1} << width, 0, memory), before_segment_(best_, memory) {}

  void start_segment() { before_segment_ = best_; }

  // A blockhouse here is the only one of its row segment, and needs its column free until now.
  void read_open_cell(int col) {
    for_each_pair(col, [&](int without, int with) {
      best_[with] = std::max(best_[with], before_segment_[without] + 1);
    });
  }

  // Whatever stood above a wall, the column is free below it.
  void read_wall(int col) {
    for_each_pair(col, [&](int without, int with) { best_[without] = best_[with]; });
    start_segment();
  }

  int best() const { return best_.back(); }

 private:
  // Visits each set of columns that holds `col`, beside the same set without it.
  template <class Visit>
  void for_each_pair(int col, Visit visit) const {
    const int bit = 1 << col;
    const int sets = static_cast<int>(best_.size());
    for (int with = bit; with < sets; with = (with + 1) | bit) visit(with ^ bit, with);
  }

  std::pmr::vector<int> best_;
  std::pmr::vector<int> before_segment_;  // best_ as it was when the row segment began.
};

}  // namespace

class ProfileDp final : public Solver {
 public:
  ProfileDp()
      : Solver("profile-dp", "Dynamic programming over sets of taken columns",
               {.narrow_side = 16}) {}

 private:
  int answer(const Board& board) const override {
    const int width = board.shape().narrow_side();
    const bool transpose = board.cols() > width;
    Scratch scratch;
    Profile profile(width, scratch.memory());
    for (int line = 0; line < board.shape().long_side(); ++line) {
      profile.start_segment();
      for (int across = 0; across < width; ++across) {
        const Cell cell = transpose ? board.at(across, line) : board.at(line, across);
        if (cell == Cell::open) profile.read_open_cell(across);
        if (cell == Cell::wall) profile.read_wall(across);
      }
    }
    return profile.best();
  }
};

template const Solver* builtin<ProfileDp>();

}  // namespace firenet
