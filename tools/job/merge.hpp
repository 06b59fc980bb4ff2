#pragma once

#include <functional>
#include <memory>

#include "job/report.hpp"

namespace firenet {

// An empty report for a kind of job.
using MakeReport = std::function<std::unique_ptr<JobReport>(const std::string& kind)>;

// Joins the JSON reports of all the shards of one job into the report of a single run. One report
// that is no shard comes back as it is. Throws InputError for an unfinished, foreign, repeated or
// missing shard.
std::unique_ptr<JobReport> merge_reports(const std::vector<std::string>& paths,
                                         const MakeReport& make);

// The shard whose report a file holds. Nothing if there is no such file, or it is no report.
std::optional<Shard> shard_in_file(const std::string& path);

}  // namespace firenet
