// A checkpoint is the report so far, behind one line: "firenet checkpoint VERSION CHECKSUM". Since
// a report always covers an unbroken start of each range, its counts also say where to go on.
#pragma once

#include <string>

#include "sweep/report.hpp"

namespace firenet {

// Replaces the file in one step, so that a kill leaves the old checkpoint or the new one.
void save_checkpoint(const std::string& path, const Report& report);

// Takes over the progress in the file, if there is one. Throws, and leaves the file as it is, if it
// is damaged, newer than this program, or of another job.
void resume_from_checkpoint(const std::string& path, Report& report);

}  // namespace firenet
