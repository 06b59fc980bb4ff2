// Each column segment has a label: at most the number of blockhouses that must move to free it. An
// unmatched row segment takes the column with the lowest label, and the row that had it waits.
#include "push_relabel/matcher.hpp"

#include <algorithm>
#include <utility>

namespace firenet {
namespace {

constexpr int kNone = SegmentGraph::kNone;

// Both queues jump about the board, so the crossings of their coming segments are fetched early.
void prefetch(const Crossings& crossings, std::span<const int> coming) {
  if (coming.size() <= 16) return;
  __builtin_prefetch(&crossings.starts[coming[16]]);
  __builtin_prefetch(&crossings.others[crossings.starts[coming[8]]]);
}

class Matcher {
 public:
  explicit Matcher(SegmentGraph& graph)
      : graph_(graph),
        hopeless_(graph.cols.size() + 1),
        label_(graph.cols.size() + 1, graph.mate_of_col.get_allocator()),
        waiting_(label_.get_allocator()),
        queue_(graph.cols.size() + 1, label_.get_allocator()) {
    waiting_.reserve(graph.rows.size());
    for (int row = 0; row < graph.rows.size(); ++row) {
      if (graph.mate_of_row[row] == kNone) waiting_.push_back(row);
    }
    for (int col = 0; col < graph.cols.size(); ++col) label(col) = is_free(col) ? 0 : 1;
  }

  // Labels decay as blockhouses move. A relabelling costs about as much as a push for every second
  // column that it reaches, so that many pushes come between two of them.
  void match() {
    for (int budget = graph_.cols.size() / 2; push_for(budget);) budget = relabel_all() / 2;
  }

 private:
  // The label of kNone is 0, so the search needs no test for an unmatched row.
  int& label(int col) { return label_[col + 1]; }
  bool is_free(int col) const { return graph_.mate_of_col[col] == kNone; }

  // True if rows are still waiting.
  bool push_for(std::ptrdiff_t budget) {
    while (!waiting_.empty() && budget >= 0) {
      for (std::size_t i = 0; i < waiting_.size(); ++i) {
        prefetch(graph_.rows, std::span(waiting_).subspan(i));
        waiting_[i] = push(waiting_[i]);
      }
      budget -= std::ssize(waiting_);
      std::erase(waiting_, kNone);
    }
    return !waiting_.empty();
  }

  // Returns the row that now waits in place of this one, if any.
  int push(int row) {
    int best = kNone;
    int lowest = hopeless_;
    int second = hopeless_;
    for (const int col : graph_.rows.of(row)) {
      const int here = label(col);
      second = std::min(second, std::max(lowest, here));
      best = here < lowest ? col : best;
      lowest = std::min(lowest, here);
    }
    if (best == kNone) return kNone;
    label(best) = std::min(second + 1, hopeless_);
    graph_.mate_of_row[row] = best;
    const int ousted = std::exchange(graph_.mate_of_col[best], row);
    if (ousted != kNone) graph_.mate_of_row[ousted] = kNone;
    return ousted;
  }

  // Makes every label exact, by a breadth-first search from the free columns. Returns how many
  // columns it reached.
  int relabel_all() {
    int end = 0;
    for (int col = 0; col < graph_.cols.size(); ++col) {
      label(col) = is_free(col) ? 0 : hopeless_;
      if (is_free(col)) queue_[end++] = col;
    }
    for (int head = 0; head < end; ++head) {
      prefetch(graph_.cols, {&queue_[head], &queue_[end]});
      const int next_label = label(queue_[head]) + 1;
      for (const int row : graph_.cols.of(queue_[head])) {
        const int mate = graph_.mate_of_row[row];
        const int old_label = label(mate);
        queue_[end] = mate;
        end += old_label == hopeless_ ? 1 : 0;
        label(mate) = std::min(old_label, next_label);
      }
    }
    return end;
  }

  SegmentGraph& graph_;
  int hopeless_;  // The label of a column that no moves can free.
  std::pmr::vector<int> label_;
  std::pmr::vector<int> waiting_;
  std::pmr::vector<int> queue_;
};

}  // namespace

int complete_matching(SegmentGraph& graph) {
  Matcher(graph).match();
  return graph.cols.size() - static_cast<int>(std::ranges::count(graph.mate_of_col, kNone));
}

}  // namespace firenet
