// Tables in the bin format, unchecked. build.hpp adds the check.
#pragma once

#include <functional>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "commands/table/format.hpp"

namespace firenet {

// The blocks of the payload are made in parallel.
void write_table(OutputFile& file, const TableHeader& header,
                 const std::function<std::string(std::uint64_t)>& make_block, int threads,
                 Progress& progress);

}  // namespace firenet
