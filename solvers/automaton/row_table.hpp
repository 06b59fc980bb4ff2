#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <firenet/layout.hpp>

namespace firenet {

inline constexpr int kMaxRowTableWidth = 8;

// One step of the row automaton: the next state in the high 24 bits, and the gain in the low 8.
using Transition = std::uint32_t;

constexpr std::uint32_t next_state(Transition transition) { return transition >> 8; }
constexpr std::uint8_t gain(Transition transition) { return transition & 0xff; }

// The transition for every state and row, at [state * 2^width + walls of the row]. State 0 is the
// start, and the numbering is the same on every platform.
std::vector<Transition> build_transitions(int width);

// Answers layouts with one look-up a row if they have `width` columns, and otherwise with one
// look-up a column, in which case they must have `width` rows.
class RowTable {
 public:
  // The transitions must outlive the table.
  RowTable(int width, std::span<const Transition> transitions);

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const;
  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const;

 private:
  // A place in the reading of a layout: the state, and the blockhouses so far.
  struct Cursor {
    std::uint32_t state = 0;
    std::uint8_t count = 0;
  };
  // Answers start on a cache line, and so do the gains that are added to them.
  struct alignas(64) CacheLine {
    std::uint8_t bytes[64];
  };

  const std::uint8_t* gains() const { return reinterpret_cast<const std::uint8_t*>(gains_.data()); }

  Cursor advance(Cursor cursor, std::uint64_t walls) const;
  Cursor read_rows_down_to(int last_row, Shape shape, std::uint64_t index) const;

  std::size_t answer_start_by_rows(Shape shape, std::uint64_t first,
                                   std::span<std::uint8_t> answers) const;
  void answer_two_rows(Shape shape, std::uint64_t first, std::span<std::uint8_t> answers) const;

  int width_;
  std::span<const Transition> transitions_;
  std::vector<CacheLine> gains_;  // The gains alone, in the order of the transitions.
};

}  // namespace firenet
