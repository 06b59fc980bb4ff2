#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "automaton/ways.hpp"

namespace firenet {

inline constexpr int kMaxCensusWidth = 11;
inline constexpr int kMaxWidthWithHoles = 7;

// What an automaton counts. Its states are ColumnSets for the answer, and GuardCosts for guards.
enum class CensusRule { answer, guards };
inline std::string to_string(CensusRule rule) {
  return rule == CensusRule::answer ? "answer" : "guards";
}

// The steps of the row automaton, a segment and its closing wall at a time. A state stands
// at a column: column 0 between rows, and otherwise the column after a wall. Between rows a state
// and its mirror image can be one state, since mirroring what follows keeps every count.
struct StateGraph {
  struct Step {
    std::uint32_t state : 30;
    std::uint32_t gain : 1;
    std::uint32_t is_mirrored : 1;  // It leads to the mirror image of its state.
  };

  int width;
  // For each column, the steps of each of its states, in the order of ways(). State 0 of
  // column 0 is the start.
  std::vector<std::vector<Step>> steps;
  // The first reached[row][col] states of a column are those that occur up to that row.
  std::vector<std::vector<std::uint32_t>> reached;
  Obstacles obstacles = Obstacles::walls;

  RowWays ways() const { return {width, obstacles}; }
  int steps_from(int col) const {
    if (obstacles == Obstacles::walls) return width + 1 - col;
    return obstacles == Obstacles::holes ? 1 << (width - col) : (2 << (width - col)) - 1;
  }
  // Where a step leads whose wall is at `wall`, which is `width` if it has none.
  int col_after(int wall) const { return wall + 1 < width ? wall + 1 : 0; }
};

// Finds the states of `height` rows, in parallel. Steps that can only end the last row have no
// state. `after_row` sees the graph so far, and may throw to stop.
StateGraph explore(int width, int height, bool merge_mirrors,
                   const std::function<void(const StateGraph&)>& after_row,
                   Obstacles obstacles = Obstacles::walls, CensusRule rule = CensusRule::answer);

}  // namespace firenet
