#pragma once

#include <string>
#include <vector>

#include "sweep/report.hpp"
#include "system/progress.hpp"

namespace firenet {

// Joins the JSON reports of all the shards of one job into the report of a single run. One report
// that is no shard comes back as it is. Throws InputError for an unfinished, foreign, repeated or
// missing shard.
Report merge_reports(const std::vector<std::string>& paths, const Remarks& remarks);

}  // namespace firenet
