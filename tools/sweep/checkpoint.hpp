// A checkpoint is the report so far, behind one line: "firenet checkpoint VERSION CHECKSUM". Since
// a report always covers an unbroken start of each range, its counts also say where to go on.
#pragma once

#include <string>

#include "sweep/report.hpp"

namespace firenet {

// Replaces the file in one step, so that a kill leaves the old checkpoint or the new one.
void save_checkpoint(const std::string& path, const Report& report);

// Nothing if there is no such file. Throws if it is damaged, or newer than this program.
std::optional<Report> read_checkpoint(const std::string& path);
// Throws InputError if the checkpoint at `path` is that of another job or shard.
void require_same_job(const Report& saved, const Report& report, const std::string& path);

}  // namespace firenet
