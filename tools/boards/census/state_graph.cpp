#include "boards/census/state_graph.hpp"

#include <algorithm>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "automaton/numbering.hpp"
#include "boards/census/guard_costs.hpp"

namespace firenet {
namespace {

template <class State>
class Explorer {
 public:
  Explorer(int width, bool merge_mirrors, Obstacles obstacles)
      : graph_{width, std::vector<std::vector<StateGraph::Step>>(width), {}, obstacles},
        states_(width),
        merge_mirrors_(merge_mirrors) {
    states_[0].find_or_add(State::full());
  }

  StateGraph explore(int height, const std::function<void(const StateGraph&)>& after_row) && {
    for (int row = 0; row < height; ++row) {
      in_last_row_ = row == height - 1;
      std::vector<std::uint32_t> reached;
      for (int col = 0; col < graph_.width; ++col) {
        reached.push_back(states_[col].size());
        expand_new_states(col);
      }
      graph_.reached.push_back(std::move(reached));
      after_row(graph_);
    }
    return std::move(graph_);
  }

 private:
  // Most steps lead to a known state, which threads look up without a lock. The others wait for the
  // end of a batch, and are then numbered by one thread.
  static constexpr std::uint32_t kBatch = 2048;

  struct Unknown {
    State sets;
    int col;
    StateGraph::Step* step;
  };

  void expand_new_states(int col) {
    std::vector<StateGraph::Step>& steps = graph_.steps[col];
    const std::size_t each = graph_.steps_from(col);
    const std::uint32_t end = states_[col].size();
    auto begin = static_cast<std::uint32_t>(steps.size() / each);
    steps.reserve(end * each);
    steps.resize(end * each);
    for (; begin < end; begin += kBatch) {
      const tbb::blocked_range batch(begin, std::min(begin + kBatch, end), 64);
      tbb::parallel_for(batch, [&](const auto& part) {
        std::vector<Unknown>& unknown = unknown_.local();
        for (std::uint32_t state = part.begin(); state < part.end(); ++state) {
          expand(states_[col][state], col, &steps[state * each], unknown);
        }
      });
      number_unknown_states();
    }
  }

  void expand(const State& sets, int col, StateGraph::Step* step,
              std::vector<Unknown>& unknown) const {
    graph_.ways().for_each_step(col, sets, [&](int wall, unsigned, int gain, const State& after) {
      const int next_col = graph_.col_after(wall);
      *step = {0, gain != 0, false};
      if (next_col != 0 || !in_last_row_) {
        State next = next_col == 0 && merge_mirrors_ ? canonical(after) : after;
        if constexpr (requires { next.ending_before(next_col); }) {
          if (in_last_row_) next = next.ending_before(next_col);
        }
        step->is_mirrored = next_col == 0 && next != after;
        if (const auto number = states_[next_col].find(next)) {
          step->state = *number & kStateMask;
        } else {
          unknown.push_back({next, next_col, step});
        }
      }
      ++step;
    });
  }

  void number_unknown_states() {
    for (std::vector<Unknown>& list : unknown_) {
      for (const auto& [sets, col, step] : list) {
        step->state = states_[col].find_or_add(sets) & kStateMask;
      }
      list.clear();
    }
  }

  State canonical(const State& sets) const {
    const State image = sets.mirrored(graph_.width);
    return image.words() < sets.words() ? image : sets;
  }

  static constexpr std::uint32_t kStateMask = 0x3fff'ffff;

  StateGraph graph_;
  std::vector<Numbering<State>> states_;
  bool merge_mirrors_;
  tbb::enumerable_thread_specific<std::vector<Unknown>> unknown_;
  bool in_last_row_ = false;
};

}  // namespace

StateGraph explore(int width, int height, bool merge_mirrors,
                   const std::function<void(const StateGraph&)>& after_row, Obstacles obstacles,
                   CensusRule rule) {
  const auto explore_with = [&]<class State>(State) {
    return Explorer<State>(width, merge_mirrors, obstacles).explore(height, after_row);
  };
  if (rule == CensusRule::guards) {
    if (width <= 5) return explore_with(GuardCosts<5>());
    return width == 6 ? explore_with(GuardCosts<6>()) : explore_with(GuardCosts<7>());
  }
  if (width <= 6) return explore_with(ColumnSets<6>());
  if (width <= 8) return explore_with(ColumnSets<8>());
  if (width == 9) return explore_with(ColumnSets<9>());
  if (width == 10) return explore_with(ColumnSets<10>());
  return explore_with(ColumnSets<kMaxCensusWidth>());
}

}  // namespace firenet
