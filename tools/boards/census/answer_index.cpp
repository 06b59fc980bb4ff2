// Turning a board round keeps its answer, so it is read from its last cell to its first. The steps
// of a state, longest segment first, are then in the order of the index.
#include "boards/census/answer_index.hpp"

#include <algorithm>
#include <cassert>

#include <tbb/parallel_for.h>

#include "base/system/machine.hpp"

namespace firenet {

struct AnswerIndex::Walk {
  mpz_class to_skip;
  std::uint64_t left;
  std::vector<Cell> cells;
  const std::function<void(std::span<const Cell>)>& take;
};

bool AnswerIndex::takes(Shape shape, bool by_walls) {
  return shape.cols() <= (by_walls ? 8 : 9) && shape.rows() <= 1000;
}

AnswerIndex::AnswerIndex(Shape shape, Wanted wanted, Progress& progress)
    : shape_(shape),
      wanted_(wanted),
      by_walls_(wanted.fewest_walls > 0 || wanted.most_walls < shape.cells()),
      graph_(explore(shape.cols(), shape.rows(), false, [](const StateGraph&) {})) {
  double limbs = 0;
  for (int row = 0; row < shape.rows(); ++row) {
    rows_.push_back(plan_row(row));
    for (const std::uint32_t states : graph_.reached[row])
      limbs += states * static_cast<double>(rows_.back().size());
  }
  require_memory(limbs * sizeof(mp_limb_t), usable_memory(), "listing the boards with this answer");
  progress.start({"indexing " + to_string(shape), "rows", rows_.size()});
  for (int row = shape.rows() - 1; row >= 0; --row) {
    progress.advance(shape.rows() - 1 - row);
    count_row(row);
  }
  const std::span<const mp_limb_t> all = ways({0, 0, 0, 0, 0});
  mpz_import(size_.get_mpz_t(), all.size(), -1, sizeof(mp_limb_t), 0, 0, all.data());
}

// Some cells hold half as many blockhouses at most. That bounds the gain so far from above, and,
// since the cells left must make up the wanted answer, from below.
AnswerIndex::Row AnswerIndex::plan_row(int row) const {
  const int cells_left = (shape_.rows() - row) * shape_.cols();
  const int cells_by_end = (row + 1) * shape_.cols();
  const int lowest_gain = std::max(0, wanted_.answer - (cells_left + 1) / 2);
  const int highest_gain = std::min(wanted_.answer, (cells_by_end + 1) / 2);
  const int fewest_walls = by_walls_ ? std::max(0, wanted_.fewest_walls - cells_left) : 0;
  const int walls = by_walls_ ? std::min(wanted_.most_walls, cells_by_end) - fewest_walls + 2 : 1;
  // A count is below 2^cells_left, because the fillings of those cells never all give the same
  // answer. So cells_left bits hold it.
  return {lowest_gain, std::max(1, highest_gain - lowest_gain + 1), fewest_walls, walls,
          (cells_left + GMP_NUMB_BITS - 1) / GMP_NUMB_BITS};
}

std::span<const mp_limb_t> AnswerIndex::ways(const Place& place) const {
  static constexpr mp_limb_t kOne = 1;
  if (place.row == shape_.rows()) {
    const bool has_walls =
        !by_walls_ || (place.walls >= wanted_.fewest_walls && place.walls <= wanted_.most_walls);
    return {&kOne, place.gain == wanted_.answer && has_walls ? 1U : 0U};
  }
  const Row& row = rows_[place.row];
  if (place.gain < row.lowest_gain || place.gain >= row.lowest_gain + row.gains ||
      place.walls < row.fewest_walls || place.walls >= row.fewest_walls + row.walls) {
    return {};
  }
  return std::span(row.columns[place.col])
      .subspan(place.state * row.size() + row.offset(place.gain, place.walls), row.limbs);
}

// The counts of the next row's start, in the slots of this one.
std::vector<mp_limb_t> AnswerIndex::row_ends(int row) const {
  const Row& slots = rows_[row];
  const std::uint32_t states = row + 1 < shape_.rows() ? graph_.reached[row + 1][0] : 1;
  std::vector<mp_limb_t> ends(states * slots.size());
  tbb::parallel_for(std::uint32_t{0}, states, [&](std::uint32_t state) {
    for (int gain = slots.lowest_gain; gain < slots.lowest_gain + slots.gains; ++gain) {
      for (int walls = slots.fewest_walls;
           walls < slots.fewest_walls + slots.walls - (by_walls_ ? 1 : 0); ++walls) {
        std::ranges::copy(ways({row + 1, 0, state, gain, walls}),
                          &ends[state * slots.size() + slots.offset(gain, walls)]);
      }
    }
  });
  return ends;
}

void AnswerIndex::count_row(int row) {
  Row& slots = rows_[row];
  const std::vector<mp_limb_t> ends = row_ends(row);
  slots.columns.resize(graph_.width);
  for (int col = graph_.width - 1; col >= 0; --col) {
    slots.columns[col].resize(graph_.reached[row][col] * slots.size());
    tbb::parallel_for(std::uint32_t{0}, graph_.reached[row][col],
                      [&](std::uint32_t state) { add_steps(slots, ends, col, state); });
  }
}

// As in a census, one long addition adds all the slots of a state, shifted by a step's gain and
// wall.
void AnswerIndex::add_steps(Row& slots, const std::vector<mp_limb_t>& ends, int col,
                            std::size_t state) const {
  const std::size_t size = slots.size();
  mp_limb_t* sum = &slots.columns[col][state * size];
  const StateGraph::Step* step = &graph_.steps[col][state * graph_.steps_from(col)];
  for (int wall = col; wall <= graph_.width; ++wall, ++step) {
    const int next = graph_.col_after(wall);
    // After the last row, all states are alike.
    const mp_limb_t* after = next != 0 ? &slots.columns[next][step->state * size]
                                       : &ends[ends.size() > size ? step->state * size : 0];
    const std::size_t shift =
        slots.offset(slots.lowest_gain + step->gain,
                     slots.fewest_walls + (by_walls_ && wall < graph_.width ? 1 : 0));
    if (shift < size) mpn_add_n(sum, sum, after + shift, static_cast<mp_size_t>(size - shift));
    // Shifting by a wall moved the first slot of each gain into the spare slot of the gain before.
    for (int gain = 1; by_walls_ && gain <= slots.gains; ++gain) {
      std::fill_n(sum + (gain * slots.walls - 1) * slots.limbs, slots.limbs, 0);
    }
  }
}

void AnswerIndex::visit(mpz_class rank, std::uint64_t count,
                        const std::function<void(std::span<const Cell>)>& take) const {
  assert(rank + count <= size_);
  Walk walk{std::move(rank), count, std::vector<Cell>(shape_.cells()), take};
  walk_from({0, 0, 0, 0, 0}, walk);
}

void AnswerIndex::walk_from(const Place& place, Walk& walk) const {
  if (place.row == shape_.rows()) {
    --walk.left;
    return walk.take(walk.cells);
  }
  const auto row = walk.cells.rbegin() + std::ptrdiff_t{place.row} * graph_.width;
  const StateGraph::Step* steps =
      &graph_.steps[place.col][std::size_t{place.state} * graph_.steps_from(place.col)];
  for (int wall = graph_.width; wall >= place.col && walk.left > 0; --wall) {
    const StateGraph::Step step = steps[wall - place.col];
    const int col = graph_.col_after(wall);
    const Place next{place.row + (col == 0 ? 1 : 0), col, step.state, place.gain + step.gain,
                     place.walls + (by_walls_ && wall < graph_.width ? 1 : 0)};
    const std::span<const mp_limb_t> limbs = ways(next);
    mpz_t count;
    mpz_roinit_n(count, limbs.data(), std::ssize(limbs));
    if (mpz_cmp(count, walk.to_skip.get_mpz_t()) <= 0) {
      mpz_sub(walk.to_skip.get_mpz_t(), walk.to_skip.get_mpz_t(), count);
      continue;
    }
    std::fill(row + place.col, row + wall, Cell::open);
    if (wall < graph_.width) row[wall] = Cell::wall;
    walk_from(next, walk);
  }
}

}  // namespace firenet
