#include "push_relabel/graph.hpp"

#include <numeric>

namespace firenet {

SegmentGraph::SegmentGraph(const BitBoard& board, const Bits& cells)
    : rows(cells.get_allocator().resource()),
      cols(cells.get_allocator().resource()),
      mate_of_row(cells.get_allocator()),
      mate_of_col(cells.get_allocator()) {
  Bits row_firsts = board.no_cells();
  board.mark_firsts(Along::rows, cells, row_firsts);
  list_rows(board, cells, row_firsts);
  list_cols(cells, row_firsts);
}

// Segments of each kind are numbered in the reading order of their first cells. It also counts the
// cells of each column, for list_cols().
void SegmentGraph::list_rows(const BitBoard& board, const Bits& cells, const Bits& row_firsts) {
  Bits col_firsts = board.no_cells();
  board.mark_firsts(Along::cols, cells, col_firsts);
  mate_of_row.assign(count(row_firsts), kNone);
  mate_of_col.assign(count(col_firsts), kNone);
  rows.others.resize(count(cells));
  rows.starts.resize(mate_of_row.size() + 1);
  cols.starts.resize(mate_of_col.size() + 1);

  std::pmr::vector<int> current_cols(board.words_in_row() * 64, cells.get_allocator());
  int edge = 0;
  int row = -1;
  int next_col = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    int* col_at = &current_cols[i % board.words_in_row() * 64];
    const std::uint64_t firsts = row_firsts[i];
    for_each_bit(col_firsts[i], [&](int bit) { col_at[bit] = next_col++; });
    for_each_bit(cells[i], [&](int bit) {
      row += static_cast<int>((firsts >> bit) & 1);
      rows.others[edge++] = col_at[bit];
      rows.starts[row + 1] = edge;
      ++cols.starts[col_at[bit] + 1];
    });
  }
}

// A counting sort. Each start first serves as the place where the segment before it is filled in.
void SegmentGraph::list_cols(const Bits& cells, const Bits& row_firsts) {
  cols.others.resize(rows.others.size());
  std::exclusive_scan(cols.starts.begin(), cols.starts.end(), cols.starts.begin(), 0);
  // By words, since the lengths of the rows would defeat the branch predictor.
  const int* col = rows.others.data();
  int row = -1;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::uint64_t firsts = row_firsts[i];
    for_each_bit(cells[i], [&](int bit) {
      row += static_cast<int>((firsts >> bit) & 1);
      int* place = &cols.others[cols.starts[*col++ + 1]++];
      __builtin_prefetch(place + 16, 1);  // The columns are too many for the processor to foresee.
      *place = row;
    });
  }
}

// The edges of the rows are the cells in reading order.
void SegmentGraph::add_placement(const Bits& cells, Bits& placed) const {
  int edge = 0;
  int row = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for_each_bit(cells[i], [&](int bit) {
      row += edge == rows.starts[row + 1] ? 1 : 0;
      placed[i] |= std::uint64_t{rows.others[edge++] == mate_of_row[row]} << bit;
    });
  }
}

}  // namespace firenet
