// Each kind of step is tried on large stretches first, so that a large board shrinks in few tries.
#include "boards/space/shrink.hpp"

#include <algorithm>
#include <vector>

namespace firenet {
namespace {

// Rows or columns to drop.
struct Lines {
  int first = 0;
  int size = 0;

  int source_of(int kept) const { return kept < first ? kept : kept + size; }
};

class Shrinker {
 public:
  Shrinker(Board board, const std::function<bool()>& is_spent,
           const std::function<bool(const Board&)>& fails)
      : board_(std::move(board)), is_spent_(is_spent), fails_(fails) {}

  Board shrink(bool keep_square) && {
    for (bool has_changed = true; has_changed;) {
      const int steps_before = steps_;
      if (keep_square) {
        drop_stretches(true, true);
      } else {
        drop_stretches(true, false);
        drop_stretches(false, true);
      }
      fill_cells();
      if (keep_square) drop_any_row_and_col();
      has_changed = steps_ != steps_before;
    }
    return std::move(board_);
  }

 private:
  bool try_board(Board candidate) {
    if (!fails_(candidate)) return false;
    board_ = std::move(candidate);
    ++steps_;
    return true;
  }

  bool try_without(Lines rows, Lines cols) {
    if (is_spent_() || rows.size >= board_.rows() || cols.size >= board_.cols()) return false;
    Board smaller(Shape(board_.rows() - rows.size, board_.cols() - cols.size));
    for (int row = 0; row < smaller.rows(); ++row) {
      for (int col = 0; col < smaller.cols(); ++col) {
        smaller.set(row, col, board_.at(rows.source_of(row), cols.source_of(col)));
      }
    }
    return try_board(std::move(smaller));
  }

  void drop_stretches(bool of_rows, bool of_cols) {
    const auto length = [&] { return of_rows ? board_.rows() : board_.cols(); };
    for (int size = length() / 2; size > 0; size /= 2) {
      for (int first = 0; first + size <= length();) {
        const Lines stretch{first, size};
        if (!try_without(of_rows ? stretch : Lines(), of_cols ? stretch : Lines())) first += size;
      }
    }
  }

  void drop_any_row_and_col() {
    for (int row = 0; row < board_.rows(); ++row) {
      for (int col = 0; col < board_.cols() && row < board_.rows();) {
        if (!try_without({row, 1}, {col, 1})) ++col;
      }
    }
  }

  void fill_cells() {
    const int cells = board_.shape().cells();
    for (int size = std::max(cells / 2, 1); size > 0; size /= 2) {
      for (int first = 0; first < cells && !is_spent_(); first += size) {
        const auto stretch = board_.cells().subspan(first, std::min(size, cells - first));
        if (std::ranges::count(stretch, Cell::wall) == std::ssize(stretch)) continue;
        std::vector<Cell> filled(board_.cells().begin(), board_.cells().end());
        std::fill_n(filled.begin() + first, stretch.size(), Cell::wall);
        try_board({board_.shape(), std::move(filled)});
      }
    }
  }

  Board board_;
  const std::function<bool()>& is_spent_;
  const std::function<bool(const Board&)>& fails_;
  int steps_ = 0;
};

}  // namespace

Board shrink(Board board, bool keep_square, const std::function<bool()>& is_spent,
             const std::function<bool(const Board&)>& fails) {
  return Shrinker(std::move(board), is_spent, fails).shrink(keep_square);
}

}  // namespace firenet
