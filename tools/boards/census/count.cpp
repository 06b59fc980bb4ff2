// Rows are counted from the last to the first. Each state gets the histogram of all the ways to go
// on from it, which is the sum of the histograms that its steps lead to, each shifted by the step's
// gain and wall. Every state writes only its own, so threads need no locks.
#include "boards/census/count.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include <tbb/parallel_for.h>

namespace firenet {
namespace {

// A histogram is one long GMP number with a slot for each count. No count outgrows its slot, so a
// single addition adds them all.
struct Slots {
  Slots(const StateGraph& graph, int rows, bool by_walls)
      : answers(1 + (graph.obstacles == Obstacles::holes ? std::min(rows, graph.width)
                                                         : (rows * graph.width + 1) / 2)),
        walls(by_walls ? rows * graph.width + 1 : 1),
        limbs(std::max<std::size_t>(
            1, mpz_size(mpz_class(count_boards(rows * graph.width,
                                               graph.obstacles == Obstacles::walls_and_holes) -
                                  1)
                            .get_mpz_t()))) {}

  std::size_t offset(std::size_t wall_count, std::size_t answer) const {
    return (wall_count * answers + answer) * limbs;
  }
  std::size_t size() const { return offset(walls, 0); }

  std::size_t answers;
  std::size_t walls;
  std::size_t limbs;
};

// The states whose histograms the row ends in, and then those of each of its columns but the first.
std::vector<std::size_t> states_read_in(const StateGraph& graph, std::size_t row) {
  std::vector<std::size_t> states(graph.reached[row].begin(), graph.reached[row].end());
  states[0] = row + 1 < graph.reached.size() ? graph.reached[row + 1][0] : 1;
  return states;
}

struct Needs {
  std::size_t within_row = 0;
  std::size_t between_rows = 0;
};

Needs limbs_needed(const StateGraph& graph, int height, bool by_walls) {
  Needs needs;
  for (int row = 0; row < std::ssize(graph.reached); ++row) {
    const std::size_t size = Slots(graph, height - row, by_walls).size();
    const std::vector<std::size_t> states = states_read_in(graph, row);
    needs.within_row = std::max(needs.within_row, std::reduce(states.begin(), states.end()) * size);
    needs.between_rows = std::max(needs.between_rows, graph.reached[row][0] * size);
  }
  return needs;
}

class Counter {
 public:
  Counter(const StateGraph& graph, bool by_walls)
      : graph_(graph),
        by_walls_(by_walls),
        slots_(graph, 0, by_walls),
        columns_(graph.width),
        walls_(graph.width) {
    for (int col = 0; col < graph.width; ++col)
      graph.ways().for_each(
          col, 0, [](int, int) {}, [&](int wall, unsigned, int) { walls_[col].push_back(wall); });
    const Needs needs = limbs_needed(graph, height(), by_walls);
    within_row_ = std::make_unique_for_overwrite<mp_limb_t[]>(needs.within_row);
    between_rows_ = std::make_unique_for_overwrite<mp_limb_t[]>(needs.between_rows);
    between_rows_[0] = 1;  // After the last row there is one way to go on, and it gains nothing.
  }

  int height() const { return static_cast<int>(graph_.reached.size()); }

  std::uint64_t limbs_added_in(int row, int col) const {
    return Slots(graph_, height() - row, by_walls_).size() * graph_.reached[row][col] *
           graph_.steps_from(col);
  }

  // Makes room for one more row, and copies the histograms of the row below into the larger slots.
  void start_row(int row) {
    const Slots old = std::exchange(slots_, Slots(graph_, height() - row, by_walls_));
    const std::vector<std::size_t> states = states_read_in(graph_, row);
    in_last_row_ = row == height() - 1;
    mp_limb_t* next = within_row_.get();
    for (int col = 0; col < graph_.width; ++col) {
      columns_[col] = std::exchange(next, next + states[col] * slots_.size());
    }
    tbb::parallel_for(std::size_t{0}, states[0], [&](std::size_t state) {
      widen(&between_rows_[state * old.size()], old, columns_[0] + state * slots_.size());
    });
  }

  void count_column(int row, int col) {
    mp_limb_t* sums = col == 0 ? between_rows_.get() : columns_[col];
    const std::size_t each = graph_.steps_from(col);
    const tbb::blocked_range<std::size_t> states(0, graph_.reached[row][col]);
    tbb::parallel_for(states, [&](const auto& part) {
      for (std::size_t state = part.begin(); state < part.end(); ++state) {
        const StateGraph::Step* steps = &graph_.steps[col][state * each];
        if (state + 1 < part.end()) prefetch_steps(steps + each, col);
        add_steps(steps, col, sums + state * slots_.size());
      }
    });
  }

  // The histogram of the start state.
  Census census(int row) const {
    Census census{Shape(height() - row, graph_.width), by_walls_,
                  std::vector(slots_.walls, std::vector<mpz_class>(slots_.answers)),
                  graph_.obstacles};
    for (std::size_t walls = 0; walls < slots_.walls; ++walls) {
      for (std::size_t answer = 0; answer < slots_.answers; ++answer) {
        mpz_import(census.counts[walls][answer].get_mpz_t(), slots_.limbs, -1, sizeof(mp_limb_t), 0,
                   0, &between_rows_[slots_.offset(walls, answer)]);
      }
    }
    return census;
  }

 private:
  void widen(const mp_limb_t* from, const Slots& old, mp_limb_t* to) const {
    std::fill_n(to, slots_.size(), 0);
    for (std::size_t walls = 0; walls < old.walls; ++walls) {
      const std::size_t together = old.limbs == slots_.limbs ? old.answers : 1;
      for (std::size_t answer = 0; answer < old.answers; answer += together) {
        std::copy_n(from + old.offset(walls, answer), together * old.limbs,
                    to + slots_.offset(walls, answer));
      }
    }
  }

  const mp_limb_t* histogram_after(StateGraph::Step step, int wall) const {
    const int col = graph_.col_after(wall);
    return columns_[col] + (col == 0 && in_last_row_ ? 0 : step.state * slots_.size());
  }

  void prefetch_steps(const StateGraph::Step* steps, int col) const {
    for (const int wall : walls_[col]) {
      const mp_limb_t* histogram = histogram_after(*steps++, wall);
      for (std::size_t i = 0; i < std::min<std::size_t>(slots_.size(), 32); i += 8) {
        __builtin_prefetch(histogram + i);
      }
    }
  }

  // What a shift pushes past the end is zero, since no path has such an answer or so many walls.
  void add_steps(const StateGraph::Step* steps, int col, mp_limb_t* sum) const {
    std::fill_n(sum, slots_.size(), 0);
    for (const int wall : walls_[col]) {
      const std::size_t shift =
          slots_.offset(by_walls_ && wall < graph_.width ? 1 : 0, steps->gain);
      mpn_add_n(sum + shift, sum + shift, histogram_after(*steps++, wall),
                static_cast<mp_size_t>(slots_.size() - shift));
    }
  }

  const StateGraph& graph_;
  bool by_walls_;
  bool in_last_row_ = true;  // After it, all states are alike.
  Slots slots_;
  std::unique_ptr<mp_limb_t[]>
      between_rows_;  // The histograms at the start of the last row counted.
  std::unique_ptr<mp_limb_t[]> within_row_;
  std::vector<mp_limb_t*> columns_;      // Into within_row_. Column 0 is that of the row below.
  std::vector<std::vector<int>> walls_;  // For each column, the wall of each step.
};

}  // namespace

double bytes_to_count(const StateGraph& graph, int height, bool by_walls) {
  const Needs needs = limbs_needed(graph, height, by_walls);
  return static_cast<double>(needs.within_row + needs.between_rows) * sizeof(mp_limb_t);
}

void count_paths(const StateGraph& graph, bool by_walls, const std::function<void(Census)>& take,
                 Progress& progress) {
  Counter counter(graph, by_walls);
  std::uint64_t total = 0;
  for (int row = 0; row < counter.height(); ++row) {
    for (int col = 0; col < graph.width; ++col) total += counter.limbs_added_in(row, col);
  }
  progress.start({"counting " + to_string(Shape(counter.height(), graph.width)), "steps", total});
  std::uint64_t done = 0;
  for (int row = counter.height() - 1; row >= 0; --row) {
    counter.start_row(row);
    for (int col = graph.width - 1; col >= 0; --col) {
      counter.count_column(row, col);
      progress.advance(done += counter.limbs_added_in(row, col));
    }
    take(counter.census(row));
  }
}

}  // namespace firenet
