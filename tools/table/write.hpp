// Tables in the bin format, unchecked. build.hpp adds the check.
#pragma once

#include <span>

#include <firenet/solver.hpp>

#include "automaton/row_table.hpp"
#include "system/output_file.hpp"
#include "system/progress.hpp"

namespace firenet {

void write_flat_table(OutputFile& file, Shape shape, const Solver& solver, int threads,
                      Progress& progress);
void write_compact_table(OutputFile& file, Shape shape, std::span<const Transition> transitions);

}  // namespace firenet
