#pragma once

#include <firenet/space.hpp>

#include "formats/problem.hpp"
#include "system/output_file.hpp"
#include "system/progress.hpp"

namespace firenet {

// Streams the boards of a space as one input, and their answers to `expected` unless it is null.
// Returns how many they were. Throws LimitError at once if they are too many, or cannot fit the
// disk.
std::uint64_t write_boards(const Space& space, const ProblemWriter& writer, OutputFile& boards,
                           OutputFile* expected, int threads, Progress& progress);

}  // namespace firenet
