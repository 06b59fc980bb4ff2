#include "push_relabel/graph.hpp"

#include <bit>
#include <numeric>

namespace firenet {
namespace {

template <class Visit>
void for_each_bit(std::uint64_t word, Visit visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

}  // namespace

SegmentGraph::SegmentGraph(const BitBoard& board, const Bits& cells, const Bits& placed)
    : rows(cells.get_allocator().resource()),
      cols(cells.get_allocator().resource()),
      mate_of_row(cells.get_allocator()),
      mate_of_col(cells.get_allocator()) {
  list_rows(board, cells, placed);
  list_cols();
}

// Segments of each kind are numbered in the reading order of their first cells.
void SegmentGraph::list_rows(const BitBoard& board, const Bits& cells, const Bits& placed) {
  const Bits row_firsts = board.firsts(Along::rows, cells);
  const Bits col_firsts = board.firsts(Along::cols, cells);
  mate_of_row.assign(count(row_firsts), kNone);
  mate_of_col.assign(count(col_firsts), kNone);
  rows.others.resize(count(cells));
  rows.starts.resize(mate_of_row.size() + 1);

  std::pmr::vector<int> current_cols(board.words_in_row() * 64, cells.get_allocator());
  int edge = 0;
  int row = -1;
  int next_col = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    int* col_at = &current_cols[i % board.words_in_row() * 64];
    for_each_bit(col_firsts[i], [&](int bit) { col_at[bit] = next_col++; });
    for_each_bit(cells[i], [&](int bit) {
      row += static_cast<int>((row_firsts[i] >> bit) & 1);
      rows.others[edge++] = col_at[bit];
      rows.starts[row + 1] = edge;
      if (((placed[i] >> bit) & 1) == 0) return;
      mate_of_row[row] = col_at[bit];
      mate_of_col[col_at[bit]] = row;
    });
  }
}

// A counting sort. Each start first serves as the place where the segment before it is filled in.
void SegmentGraph::list_cols() {
  cols.starts.resize(mate_of_col.size() + 1);
  cols.others.resize(rows.others.size());
  for (const int col : rows.others) ++cols.starts[col + 1];
  std::exclusive_scan(cols.starts.begin(), cols.starts.end(), cols.starts.begin(), 0);
  for (int row = 0; row < rows.size(); ++row) {
    for (const int col : rows.of(row)) cols.others[cols.starts[col + 1]++] = row;
  }
}

}  // namespace firenet
