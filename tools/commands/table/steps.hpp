// A compact table in memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "automaton/row_table.hpp"
#include "commands/prove/prove.hpp"
#include "commands/table/format.hpp"

namespace firenet {

struct CompactTable {
  // Its header has the narrowest entries that hold the steps.
  CompactTable(const TableContents& contents, std::vector<Step> all_steps);
  CompactTable(const TableContents& answers, std::span<const Transition> transitions);

  // That block of the payload of a file with the same values. It is flat only if this is no
  // automaton.
  std::string block(const TableHeader& format, std::uint64_t number) const;

  TableHeader header;
  std::vector<Step> steps;
};

// The values at some indices, in a compact table that is no automaton. step_at(i) gives entry i.
template <class StepAt>
void follow_steps(const TableHeader& header, std::span<const std::uint64_t> indices,
                  std::span<int> values, StepAt step_at) {
  const int cells = header.cells_in_step();
  const int first = (header.steps() - 1) * cells;
  const Radix radix = header.radix;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::int64_t value = header.least;
    Step step{};
    for (int cell = first; cell >= 0; cell -= cells) {
      step = step_at(step.next * radix.fillings(cells) +
                     radix.below(radix.above(indices[i], cell), cells));
      value += step.gain;
    }
    values[i] = static_cast<int>(value);
  }
}

}  // namespace firenet
