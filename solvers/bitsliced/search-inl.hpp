// Augmenting-path search on one board in each lane, with no branch that depends on a single lane.
// Highway includes this file once for each vector target; the guard toggles with it.
#if defined(FIRENET_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FIRENET_SEARCH_INL
#undef FIRENET_SEARCH_INL
#else
#define FIRENET_SEARCH_INL
#endif

#include <firenet/layout.hpp>

#include "bitsliced/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {

// A set of cells in each lane: one vector a cell, in reading order.
using Cells = Lanes[kMaxLayoutCells];

// `Side` is the side of a square board, which unrolls every loop, or 0 for any shape.
template <int Side, bool Holes>
class Search {
 public:
  explicit Search(Shape shape) : rows_(shape.rows()), cols_(shape.cols()) {}

  HWY_INLINE int cells() const { return rows() * cols(); }

  // The cells that are open in each lane, and with holes those that are no wall. The caller fills
  // them in.
  Cells open;
  Cells no_wall;

  // Takes each legal cell in reading order, which leaves few paths to find.
  void place_greedily(Cells& placed, Counter& count) {
    Cells col_taken;
    for (int col = 0; col < cols(); ++col) col_taken[col] = no_lanes();
    for (int row = 0; row < rows(); ++row) {
      Lanes row_taken = no_lanes();
      for (int col = 0; col < cols(); ++col) {
        const int cell = row * cols() + col;
        placed[cell] = without(open[cell], row_taken | col_taken[col]);
        row_taken = (row_taken | placed[cell]) & passable(cell);
        col_taken[col] = (col_taken[col] | placed[cell]) & passable(cell);
        count.increment(placed[cell]);
      }
    }
  }

  // Searches from the empty row segments: along rows, then along columns to blockhouses, layer by
  // layer. Returns the lanes that meet an empty column segment, and so can gain a blockhouse.
  Lanes find_paths(const Cells& placed) {
    const auto is_placed = [&](int cell) HWY_ATTR { return placed[cell]; };
    flood_cols(is_placed,
               [&](int cell, Lanes taken) HWY_ATTR { goal_[cell] = without(open[cell], taken); });
    Lanes found = no_lanes();
    flood_rows(is_placed, [&](int cell, Lanes taken) HWY_ATTR {
      layers_[0][cell] = without(open[cell], taken);
      found = found | (layers_[0][cell] & goal_[cell]);
      unseen_[cell] = placed[cell];
    });
    for (depth_ = 0; reach_blockhouses(found); ++depth_) {
      Cells& layer = layers_[depth_ + 1];
      flood_rows([&](int cell) HWY_ATTR { return reached_[cell]; },
                 [&](int cell, Lanes lanes) HWY_ATTR {
                   layer[cell] = Holes ? lanes & open[cell] : lanes;
                   found = found | (lanes & goal_[cell]);
                 });
    }
    return found;
  }

  // Walks back along one of the paths that find_paths() found, in each lane that has one. In each
  // layer a row segment moves its blockhouse to the goal, and the column that it leaves becomes the
  // next goal. The row segment of layer 0 had none, which is the gain.
  void flip_paths(Cells& placed) {
    for (int depth = depth_;; --depth) {
      Lanes moving = no_lanes();
      for (int cell = 0; cell < cells(); ++cell) {
        reached_[cell] = without(layers_[depth][cell] & goal_[cell], moving);
        moving = moving | reached_[cell];
      }
      if (depth == 0) break;
      if (!any(moving)) continue;
      Cells& left = layers_[depth];  // The layer is done with, and its memory is warm.
      flood_rows([&](int cell) HWY_ATTR { return reached_[cell]; },
                 [&](int cell, Lanes in_row) HWY_ATTR {
                   left[cell] = placed[cell] & in_row;
                   placed[cell] = without(placed[cell], in_row) | reached_[cell];
                 });
      flood_cols([&](int cell) HWY_ATTR { return left[cell]; },
                 [&](int cell, Lanes in_col)
                     HWY_ATTR { goal_[cell] = without(goal_[cell], moving) | in_col; });
    }
    for (int cell = 0; cell < cells(); ++cell) placed[cell] = placed[cell] | reached_[cell];
  }

 private:
  // Each layer after the first meets a new blockhouse, of at most 32.
  static constexpr int kMaxLayers = 33;

  HWY_INLINE Lanes passable(int cell) const { return Holes ? no_wall[cell] : open[cell]; }
  HWY_INLINE int rows() const { return Side != 0 ? Side : rows_; }
  HWY_INLINE int cols() const { return Side != 0 ? Side : cols_; }

  // Finds the blockhouses that the deepest layer meets first, in the lanes that still search.
  HWY_INLINE bool reach_blockhouses(Lanes found) {
    const Cells& layer = layers_[depth_];
    Lanes searching = no_lanes();
    flood_cols([&](int cell) HWY_ATTR { return layer[cell]; },
               [&](int cell, Lanes in_col) HWY_ATTR {
                 reached_[cell] = without(in_col & unseen_[cell], found);
                 unseen_[cell] = without(unseen_[cell], in_col);
                 searching = searching | reached_[cell];
               });
    return any(searching);
  }

  // Calls visit(cell, lanes) for each cell of a line, with the lanes in which its segment holds a
  // seed. A carry takes seeds forward to the end of their segment, and then back over all of it.
  template <class Seed, class Visit>
  HWY_INLINE void flood_line(int first, int stride, int length, Seed seed, Visit visit) {
    Lanes forward[Side != 0 ? Side : kMaxLayoutCells];
    Lanes carry = no_lanes();
    HWY_UNROLL(8)
    for (int i = 0; i < length; ++i) {
      const int cell = first + i * stride;
      forward[i] = carry = (carry & passable(cell)) | seed(cell);
    }
    HWY_UNROLL(8)
    for (int i = length - 1; i >= 0; --i) {
      const int cell = first + i * stride;
      carry = (carry & passable(cell)) | forward[i];
      visit(cell, carry);
    }
  }

  template <class Seed, class Visit>
  HWY_INLINE void flood_rows(Seed seed, Visit visit) {
    for (int row = 0; row < rows(); ++row) flood_line(row * cols(), 1, cols(), seed, visit);
  }

  template <class Seed, class Visit>
  HWY_INLINE void flood_cols(Seed seed, Visit visit) {
    for (int col = 0; col < cols(); ++col) flood_line(col, cols(), rows(), seed, visit);
  }

  int rows_;
  int cols_;
  int depth_ = 0;             // The deepest layer of the last search.
  Cells goal_;                // The cells of the column segments in which a path may end.
  Cells unseen_;              // Blockhouses that the search has not met.
  Cells reached_;             // The seeds of the next flood along rows.
  Cells layers_[kMaxLayers];  // The cells of the row segments that each layer reached first.
};

}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
