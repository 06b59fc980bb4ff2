// Each column segment has a label: at most the number of blockhouses that must move to free it. An
// unmatched row segment takes the column with the lowest label, and the row that had it waits.
#include "push_relabel/matcher.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace firenet {
namespace {

constexpr int kNone = SegmentGraph::kNone;

// Both queues jump about the board, so the crossings of their coming segments are fetched early.
// g++ drops a call that only prefetches, unless it is inlined first.
[[gnu::always_inline]] inline void prefetch(const Crossings& crossings,
                                            std::span<const int> coming) {
  if (coming.size() <= 16) return;
  __builtin_prefetch(&crossings.starts[coming[16]]);
  const std::span<const int> others = crossings.of(coming[8]);
  __builtin_prefetch(others.data());
  __builtin_prefetch(others.data() + others.size());
  for (std::size_t i = 16; i < others.size(); i += 16) __builtin_prefetch(&others[i]);
}

class Matcher {
 public:
  explicit Matcher(SegmentGraph& graph)
      : graph_(graph),
        cols_(static_cast<int>(graph.mate_of_col.size())),
        fits_cache_(graph.rows.others.size() < 1 << 17),
        hopeless_(cols_ + 1),
        label_(cols_, graph.mate_of_col.get_allocator()),
        waiting_(label_.get_allocator()),
        queue_(cols_ + 1, label_.get_allocator()),
        is_unseen_(graph.rows.size(), label_.get_allocator()) {}

  // Labels decay as blockhouses move. A relabelling costs about as much as three pushes for every
  // ten columns that it reaches, so that many come between two of them. The first labels are
  // rough. Where pushes are cheap they last longer, since that often saves listing the columns.
  void match() {
    start_greedily();
    for (int budget = cols_ * (fits_cache_ ? 6 : 1) / 8; push_for(budget);) {
      if (graph_.cols.starts.empty()) graph_.list_cols();
      budget = relabel_all() * 3 / 10;
    }
    find_mates_of_rows();
  }

 private:
  bool is_free(int col) const { return graph_.mate_of_col[col] == kNone; }

  // From the bottom up, each row takes the free column that ends soonest, which has the highest
  // number. That leaves a fifth as many rows waiting as taking the first.
  void start_greedily() {
    waiting_.reserve(graph_.rows.size());
    std::pmr::vector<int>& if_free = queue_;  // Each column's own number, until it is taken.
    std::iota(if_free.begin(), if_free.end(), 0);
    for (int row = graph_.rows.size() - 1; row >= 0; --row) {
      int best = kNone;
      for (const int col : graph_.rows.of(row)) best = std::max(best, if_free[col]);
      if (best == kNone) {
        waiting_.push_back(row);
      } else {
        graph_.mate_of_col[best] = row;
        if_free[best] = kNone;
        label_[best] = 1;
      }
    }
    free_cols_ = cols_ - graph_.rows.size() + static_cast<int>(waiting_.size());
  }

  bool is_maximum() const { return waiting_.empty() || free_cols_ == 0; }

  // True if more pushes are needed.
  bool push_for(std::ptrdiff_t budget) {
    while (!is_maximum() && budget >= 0) {
      for (std::size_t i = 0; i < waiting_.size(); ++i) {
        if (!fits_cache_) prefetch(graph_.rows, std::span(waiting_).subspan(i));
        waiting_[i] = push(waiting_[i]);
      }
      budget -= std::ssize(waiting_);
      std::erase(waiting_, kNone);
    }
    return !is_maximum();
  }

  // Returns the row that now waits in place of this one, if any. A label and its column are
  // compared as one number.
  int push(int row) {
    const std::int64_t hopeless = std::int64_t{hopeless_} << 32;
    std::int64_t lowest = hopeless;
    std::int64_t second = hopeless;
    for (const int col : graph_.rows.of(row)) {
      const std::int64_t here = std::int64_t{label_[col]} << 32 | col;
      const std::int64_t lower = std::min(lowest, here);
      second = std::min(second, lowest ^ here ^ lower);
      lowest = lower;
    }
    if (lowest == hopeless) return kNone;
    const auto best = static_cast<int>(lowest);
    label_[best] = std::min(static_cast<int>(second >> 32) + 1, hopeless_);
    free_cols_ -= is_free(best) ? 1 : 0;
    return std::exchange(graph_.mate_of_col[best], row);
  }

  // Pushes keep only the mates of the columns.
  void find_mates_of_rows() {
    std::ranges::fill(graph_.mate_of_row, kNone);
    for (int col = 0; col < cols_; ++col) {
      if (!is_free(col)) graph_.mate_of_row[graph_.mate_of_col[col]] = col;
    }
  }

  // Makes every label exact, by a breadth-first search from the free columns. Returns how many
  // columns it reached.
  int relabel_all() {
    find_mates_of_rows();
    for (int row = 0; row < graph_.rows.size(); ++row)
      is_unseen_[row] = graph_.mate_of_row[row] != kNone;
    std::ranges::fill(label_, hopeless_);
    int end = 0;
    for (int col = 0; col < cols_; ++col) {
      if (is_free(col)) queue_[end++] = col;
    }
    for (int level = 0, head = 0; head < end; ++level) {
      const int level_end = end;
      for (; head < level_end; ++head) {
        if (!fits_cache_) prefetch(graph_.cols, {&queue_[head], &queue_[level_end]});
        label_[queue_[head]] = level;
        end = enqueue_unseen(graph_.cols.of(queue_[head]), end);
      }
      // Those rows' own columns are the next level.
      for (int i = level_end; i < end; ++i) queue_[i] = graph_.mate_of_row[queue_[i]];
    }
    return end;
  }

  // Returns the new end of the queue. Of a long segment's rows few are unseen, so those are first
  // looked for in eights.
  int enqueue_unseen(std::span<const int> rows, int end) {
    const auto enqueue = [&](std::span<const int> some) {
      for (const int row : some) {
        queue_[end] = row;
        end += std::exchange(is_unseen_[row], false);
      }
    };
    for (; rows.size() >= 8; rows = rows.subspan(8)) {
      unsigned any = 0;
      for (const int row : rows.first<8>()) any |= is_unseen_[row];
      if (any != 0) enqueue(rows.first<8>());
    }
    enqueue(rows);
    return end;
  }

  SegmentGraph& graph_;
  int cols_;
  int free_cols_ = 0;
  bool fits_cache_;
  int hopeless_;  // The label of a column that no moves can free.
  std::pmr::vector<int> label_;
  std::pmr::vector<int> waiting_;
  std::pmr::vector<int> queue_;
  std::pmr::vector<std::uint16_t> is_unseen_;  // For each row. Bytes could alias anything.
};

}  // namespace

int complete_matching(SegmentGraph& graph) {
  Matcher(graph).match();
  return static_cast<int>(std::ssize(graph.mate_of_col) -
                          std::ranges::count(graph.mate_of_col, kNone));
}

}  // namespace firenet
