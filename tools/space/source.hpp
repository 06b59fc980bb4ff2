// The ways to get the boards of one shape.
#pragma once

#include <algorithm>
#include <memory>

#include <firenet/space.hpp>

#include "space/batch.hpp"

namespace firenet {

// A space has fewer ranks than this, so every count is exact as a JSON number.
inline constexpr std::uint64_t kSpaceLimit = std::uint64_t{1} << 53;

class Source {
 public:
  struct Traits {
    Shape shape;
    std::uint64_t ranks;  // kSpaceLimit stands for that many or more.
    bool has_holes = false;
    bool is_run = false;       // The ranks of a batch are consecutive layouts.
    bool skips_ranks = false;  // Some ranks have no board.
  };

  explicit Source(const Traits& traits) : traits_(traits) {}
  virtual ~Source() = default;

  const Traits& traits() const { return traits_; }
  Shape shape() const { return traits_.shape; }
  Form form() const {
    if (traits_.has_holes || shape().cells() > kMaxLayoutCells) return Form::boards;
    return traits_.is_run ? Form::run : Form::layouts;
  }
  // The ranks whose boards, with a few answers for each, fit the L2 cache.
  std::uint64_t ranks_in_batch() const {
    if (form() == Form::boards) return std::clamp((1 << 18) / shape().cells(), 1, 2048);
    return form() == Form::run ? 1 << 16 : 1 << 13;
  }

  // Replaces the contents of the batch. The range is not empty.
  void fill(Range ranks, Batch& batch) const {
    batch.shape = shape();
    batch.form = form();
    batch.run = run_of(ranks);
    if (batch.form == Form::layouts) list_layouts(ranks, batch.indices);
    if (batch.form == Form::boards) list_boards(ranks, batch.boards);
  }

 protected:
  // Only the one that suits the form counts. The lists hold leftovers.
  virtual Range run_of(Range ranks) const { return ranks; }
  virtual void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const = 0;
  virtual void list_boards(Range ranks, std::vector<Board>& boards) const = 0;

 private:
  Traits traits_;
};

using SourcePtr = std::shared_ptr<const Source>;

// Every board with a number of walls in the interval, by index.
SourcePtr enumerated(Shape shape, Interval<int> walls, bool with_holes);
// The selection has a sample, and no answer.
SourcePtr sampled(Shape shape, const Selection& selection);
// The selection has an answer. Null if only filtered() can find its boards, or should:
// `can_be_filtered` says that the candidates are few enough for that.
SourcePtr by_answer(Shape shape, const Selection& selection, bool can_be_filtered);
// Skips the ranks of the boards that repeat an earlier one by symmetry, or have another answer.
SourcePtr filtered(SourcePtr source, bool unique, std::optional<int> answer);

// The walls that a selection allows on a shape. Low is above high if it allows none.
inline Interval<int> walls_of(const Selection& selection, Shape shape) {
  const Interval<int> walls = selection.walls.value_or(Interval<int>{0, shape.cells()});
  return {walls.low, std::min(walls.high, shape.cells())};
}

}  // namespace firenet
