// The boards behind a count: the layouts with one answer, by rank.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include <firenet/board.hpp>

#include "base/system/progress.hpp"
#include "boards/census/state_graph.hpp"

namespace firenet {

// Keeps, for each row and state, in how many ways a layout can be finished so that it has the
// answer and the walls that are asked for. A walk from the start then never meets a dead end.
class AnswerIndex {
 public:
  struct Wanted {
    int answer;
    int fewest_walls;
    int most_walls;
  };

  // Whether a shape can be read by its rows.
  static bool takes(Shape shape, bool by_walls);

  // Throws LimitError if the memory is too small.
  AnswerIndex(Shape shape, Wanted wanted, Progress& progress);

  const mpz_class& size() const { return size_; }
  // Visits the cells of `count` layouts from a rank on, by index. There are that many.
  void visit(mpz_class rank, std::uint64_t count,
             const std::function<void(std::span<const Cell>)>& take) const;

 private:
  // The counts of one row: for each state, a slot for each gain and number of walls so far.
  struct Row {
    int lowest_gain;
    int gains;
    int fewest_walls;
    int walls;  // Slots for each gain. If walls count, the last is always 0.
    int limbs;
    std::vector<std::vector<mp_limb_t>> columns = {};

    std::size_t offset(int gain, int wall_count) const {
      return (static_cast<std::size_t>(gain - lowest_gain) * walls + (wall_count - fewest_walls)) *
             limbs;
    }
    std::size_t size() const { return offset(lowest_gain + gains, fewest_walls); }
  };

  struct Place {
    int row;
    int col;
    std::uint32_t state;
    int gain;
    int walls;
  };

  struct Walk;

  Row plan_row(int row) const;
  std::vector<mp_limb_t> row_ends(int row) const;
  void count_row(int row);
  void add_steps(Row& slots, const std::vector<mp_limb_t>& ends, int col, std::size_t state) const;
  // The limbs of the number of ways to finish from a place.
  std::span<const mp_limb_t> ways(const Place& place) const;
  void walk_from(const Place& place, Walk& walk) const;

  Shape shape_;
  Wanted wanted_;
  bool by_walls_;
  StateGraph graph_;
  std::vector<Row> rows_;
  mpz_class size_;
};

}  // namespace firenet
