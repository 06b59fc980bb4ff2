// A checkpoint is the report so far, behind one line: "firenet checkpoint VERSION CHECKSUM". Since
// a report always covers an unbroken start of each range, its counts also say where to go on.
#pragma once

#include "job/job.hpp"

namespace firenet {

// Replaces the file in one step, so that a kill leaves the old checkpoint or the new one.
void save_checkpoint(const std::string& path, const Job& job);

// Fills an empty report, unless there is no such file. Throws if the file is damaged, or newer than
// this program.
bool read_checkpoint(const std::string& path, Job& saved);

// Each throws an InputError that the checkpoint is of another job: the first if it is.
void require_same_job(const Job& saved, const Job& job, const std::string& path);
[[noreturn]] void refuse_checkpoint(const std::string& path, const Message& difference);

}  // namespace firenet
