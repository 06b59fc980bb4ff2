#pragma once

#include "boards/measure/measure.hpp"
#include "engine/job/engine.hpp"

namespace firenet {

// Stored results must answer only for the code that made them, and no fingerprint sees all that
// code depends on. So a job that is stored also has checksums of the compiler, of the libraries and
// files that the code reads, and of its values on a few hundred boards, which are the same in every
// shard.

// Adds those checks to a job that has a shard or a checkpoint. `code` has the job's plug-ins and
// functions, each as a measure; the filters come from the space. It comes before resume_job().
void add_code_checks(Job& job, const Space& space, const std::vector<Measure>& code,
                     const JobOptions& options, const Progress& progress);

// A checkpoint of firenet 1.3 or earlier has no such checks. Its kind of job then compares its
// findings with the code at hand, on boards that it has visited.
bool lacks_code_checks(const Job& saved);

struct VisitedBoards {
  std::vector<std::pair<std::size_t, Batch>> batches;  // Each with the number of its part.
  bool are_all;                                        // If they are many, these are a sample.
};

// Refuses the checkpoint if they are all, and the filters now keep another number of them.
VisitedBoards visited_boards(const Job& saved, const Space& space, const Checkpoint& checkpoint,
                             const Progress& progress);

// Throws the InputError that this code, or some of it, has changed.
[[noreturn]] void refuse_changed(const Checkpoint& checkpoint, const std::string& name);

}  // namespace firenet
