#pragma once

#include "job/engine.hpp"
#include "space/request.hpp"

namespace firenet {

// The search for the first boards of a filter comes before a job, and no checkpoint saves its
// progress. So this warns of such a search, and skips it if the checkpoint has its result.
Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Remarks& remarks,
                   Progress& progress);

}  // namespace firenet
