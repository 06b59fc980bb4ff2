#pragma once

#include "boards/space/request.hpp"
#include "engine/job/engine.hpp"

namespace firenet {

// The space as the checkpoint has it: with its own shapes, and without repeating the search for the
// first boards of a filter. Nothing if the plan alone gives that, or if it is of another job.
std::optional<Space> space_of_checkpoint(const SpacePlan& plan, const JobOptions& options,
                                         Progress& progress);

// That space, or else the plan's. No checkpoint saves the progress of a search, so this warns of
// one.
Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Remarks& remarks,
                   Progress& progress);

}  // namespace firenet
