#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/index.hpp"

namespace firenet {

inline constexpr int kMaxRowTableWidth = 8;

// Holes lead to more states, and give each more rows: width 7 would have 147 million steps.
constexpr int widest_row_table(Radix radix) { return radix.with_holes() ? 6 : kMaxRowTableWidth; }

// One step of the row automaton: the next state in the high 24 bits, and the gain in the low 8.
using Transition = std::uint32_t;

constexpr std::uint32_t next_state(Transition transition) { return transition >> 8; }
constexpr std::uint8_t gain(Transition transition) { return transition & 0xff; }

// The transition for every state and row, at [state * base^width + index of the row]. State 0 is
// the start, and the numbering is the same on every platform.
std::vector<Transition> build_transitions(int width, Radix radix = kLayouts);

// Answers boards with one look-up a row if they have `width` columns, and otherwise with one
// look-up a column, in which case they must have `width` rows.
class RowTable {
 public:
  // The transitions must outlive the table.
  RowTable(int width, Radix radix, std::span<const Transition> transitions);

  // The run counts in the table's radix.
  void answer_run(const RunStart& run, std::span<std::uint8_t> answers) const;
  // As Solver::answer_masks(). `holes` is null for a table without them.
  void answer_masks(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                    std::span<std::uint8_t> answers) const;

 private:
  // A place in the reading of a board: the state, and the blockhouses so far.
  struct Cursor {
    std::uint32_t state = 0;
    std::uint8_t count = 0;
  };
  // Answers start on a cache line, and so do the gains that are added to them.
  struct alignas(64) CacheLine {
    std::uint8_t bytes[64];
  };

  const std::uint8_t* gains() const { return reinterpret_cast<const std::uint8_t*>(gains_.data()); }

  Cursor read_rows_down_to(int last_row, Shape shape, std::uint64_t index) const;

  std::size_t answer_start_by_rows(Shape shape, std::uint64_t first,
                                   std::span<std::uint8_t> answers) const;
  void answer_two_rows(Shape shape, std::uint64_t first, std::span<std::uint8_t> answers) const;

  int width_;
  Radix radix_;
  std::size_t rows_;  // The ways to fill one.
  std::span<const Transition> transitions_;
  std::vector<CacheLine> gains_;  // The gains alone, in the order of the transitions.
};

}  // namespace firenet
