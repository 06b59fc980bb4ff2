#pragma once

#include "base/system/progress.hpp"
#include "boards/measure/measure.hpp"
#include "commands/table/steps.hpp"

namespace firenet {

// Measures every board. The table has the true range of the values, whatever `contents` has. Throws
// LimitError if it outgrows the memory.
CompactTable compress(TableContents contents, const Measure& measure, const Context& context);

// The same table of guards, byte for byte, from their automaton. It visits no board.
CompactTable compress_guards(const TableContents& contents, const Context& context);

}  // namespace firenet
