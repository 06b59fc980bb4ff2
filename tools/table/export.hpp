// Tables in the formats of other programs.
#pragma once

#include <firenet/table.hpp>

#include "system/output_file.hpp"
#include "system/progress.hpp"

namespace firenet {

// "index,answer", and then a line for each layout.
void export_csv(const Table& table, OutputFile& file, Progress& progress);
// A NumPy array of one uint8 for each layout.
void export_npy(const Table& table, OutputFile& file, Progress& progress);
// One header for C99 and C++, with the data and `int firenet_RxC_answer(uint64_t index)`.
void export_c(const Table& table, OutputFile& file);

}  // namespace firenet
