#include "push_relabel/graph.hpp"

#include <cstring>
#include <numeric>

namespace firenet {
namespace {

constexpr int kAtOnce = 8;

// Appends from[bit] for each bit of the word, and returns the new end. It copies neighbours
// together, and so may read and write up to kAtOnce numbers too far.
int* append_at_bits(std::uint64_t word, const int* from, int* end) {
  while (word != 0) {
    const std::uint64_t carried = word + (word & -word);
    const int first = std::countr_zero(word);
    const int length = std::countr_zero(carried) - first;
    for (int done = 0; done < length; done += kAtOnce)
      std::memcpy(end + done, from + first + done, kAtOnce * sizeof(int));
    end += length;
    word &= carried;
  }
  return end;
}

}  // namespace

// Segments of each kind are numbered in the reading order of their first cells. The loops go by
// words, since the lengths of the segments would defeat the branch predictor.
SegmentGraph::SegmentGraph(const BitBoard& board, const Bits& cells)
    : rows(cells.get_allocator().resource()),
      cols(cells.get_allocator().resource()),
      mate_of_row(cells.get_allocator()),
      mate_of_col(cells.get_allocator()) {
  Bits firsts = board.no_cells();
  board.mark_firsts(Along::rows, cells, firsts);
  mate_of_row.assign(count(firsts), kNone);
  rows.starts.resize(mate_of_row.size() + 1);
  rows.starts.back() = find_places(cells, firsts.data(), rows.starts.data());
  rows.others.resize(rows.starts.back() + kAtOnce);

  board.mark_firsts(Along::cols, cells, firsts);
  std::pmr::vector<int> current_cols(board.words_in_row() * 64 + kAtOnce, cells.get_allocator());
  int* edge = rows.others.data();
  int next_col = 0;
  for (std::size_t i = 0; i < cells.size();) {
    for (std::size_t word = 0; word < board.words_in_row(); ++word, ++i) {
      int* col_at = &current_cols[word * 64];
      for_each_bit(firsts[i], [&](int bit) { col_at[bit] = next_col++; });
      edge = append_at_bits(cells[i], col_at, edge);
    }
  }
  rows.others.resize(rows.starts.back());
  mate_of_col.assign(next_col, kNone);
}

// A counting sort. Each start first serves as the place where the segment before it is filled in.
void SegmentGraph::list_cols() {
  cols.starts.resize(mate_of_col.size() + 1);
  cols.others.resize(rows.others.size());
  for (const int col : rows.others) ++cols.starts[col + 1];
  std::exclusive_scan(cols.starts.begin(), cols.starts.end(), cols.starts.begin(), 0);
  std::pmr::vector<std::uint8_t> starts_row(rows.others.size() + 1, rows.others.get_allocator());
  for (const int start : rows.starts) starts_row[start] = 1;
  int row = -1;
  for (std::size_t edge = 0; edge < rows.others.size(); ++edge) {
    row += starts_row[edge];
    int* place = &cols.others[cols.starts[rows.others[edge] + 1]++];
    __builtin_prefetch(place + 16, 1);  // The columns are too many for the processor to foresee.
    *place = row;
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
