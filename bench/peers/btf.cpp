// SuiteSparse's btf_maxtrans, on a matrix with a column for each row segment and a row for each
// column segment. Layouts use the stack and visit open cells only; boards keep their buffers.
#include <array>
#include <bit>
#include <vector>

#include <btf.h>

#include "bench/peers/peers.hpp"

namespace firenet::bench {
namespace {

// With any other limit on its work, btf_maxtrans may stop early.
constexpr double kNoLimit = 0;

std::uint8_t answer_layout(Shape shape, std::uint64_t first_col, std::uint64_t open) {
  const int cols = shape.cols();
  const std::uint64_t row_firsts = open & ~((open << 1) & ~first_col);
  const std::uint64_t col_firsts = cols < kMaxLayoutCells ? open & ~(open << cols) : open;
  std::array<int, kMaxLayoutCells + 1> starts;
  std::array<int, kMaxLayoutCells> crossings;
  std::array<int, std::size_t{2} * kMaxLayoutCells> col_segment;  // Of the cell above, at [cell].
  int row_segments = 0;
  int col_segments = 0;
  int edges = 0;
  for (; open != 0; open &= open - 1) {
    const int cell = std::countr_zero(open);
    const int is_col_first = static_cast<int>((col_firsts >> cell) & 1);
    starts[row_segments] = edges;
    row_segments += static_cast<int>((row_firsts >> cell) & 1);
    col_segment[cell] = is_col_first != 0 ? col_segments : col_segment[cell];
    col_segments += is_col_first;
    crossings[edges++] = col_segment[cell + cols] = col_segment[cell];
  }
  starts[row_segments] = edges;
  std::array<int, kMaxLayoutCells> match;
  std::array<int, std::size_t{5} * kMaxLayoutCells> workspace;
  double work = 0;
  return static_cast<std::uint8_t>(btf_maxtrans(col_segments, row_segments, starts.data(),
                                                crossings.data(), kNoLimit, &work, match.data(),
                                                workspace.data()));
}

class Btf final : public Solver {
 public:
  Btf() : Solver("btf", "SuiteSparse's btf_maxtrans", {.holes = false}) {}

 private:
  int answer(const Board& board) const override {
    thread_local std::vector<int> starts, crossings, current, match, workspace;
    starts.resize(board.shape().cells() + 1);
    crossings.resize(board.shape().cells() + 1);
    current.assign(board.cols(), -1);
    int row_segments = 0;
    int col_segments = 0;
    int edges = 0;
    const Cell* cell = board.cells().data();
    for (int row = 0; row < board.rows(); ++row) {
      int was_open = 0;
      for (int& segment : current) {  // Without branches, which random walls would defeat.
        const int is_open = *cell++ == Cell::open ? 1 : 0;
        const int is_new = is_open & (segment < 0 ? 1 : 0);
        segment = (segment + is_new * (col_segments + 1)) | (is_open - 1);
        col_segments += is_new;
        starts[row_segments] = edges;
        row_segments += is_open & ~was_open;
        crossings[edges] = segment;
        edges += was_open = is_open;
      }
    }
    starts[row_segments] = edges;
    match.resize(col_segments);
    workspace.resize(std::size_t{5} * row_segments);
    double work = 0;
    return btf_maxtrans(col_segments, row_segments, starts.data(), crossings.data(), kNoLimit,
                        &work, match.data(), workspace.data());
  }

  template <class IndexOf>
  static void answer_layouts(Shape shape, IndexOf index_of, std::span<std::uint8_t> answers) {
    const std::uint64_t all = last_index(shape);
    std::uint64_t first_col = 0;
    for (int row = 0; row < shape.rows(); ++row)
      first_col |= std::uint64_t{1} << (row * shape.cols());
    for (std::size_t i = 0; i < answers.size(); ++i) {
      answers[i] = answer_layout(shape, first_col, all & ~index_of(i));
    }
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    answer_layouts(first.shape(), [&](std::size_t i) { return first.index() + i; }, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    answer_layouts(shape, [&](std::size_t i) { return indices[i]; }, answers);
  }
};

}  // namespace

const Solver& btf_solver() {
  static const Btf solver;
  return solver;
}

}  // namespace firenet::bench
