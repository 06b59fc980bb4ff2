#pragma once

#include <functional>
#include <memory>

#include "engine/job/job.hpp"

namespace firenet {

// An empty job of that kind.
using MakeJob = std::function<std::unique_ptr<Job>(const std::string& kind)>;

// The JSON of a report, by the name that errors give it.
using ReadReport = std::function<std::string(const std::string& name)>;
std::string read_report_file(const std::string& path);

// Joins the reports of all the shards of one job into the report of a single run. One report
// that is no shard comes back as it is. Throws InputError for an unfinished, foreign, repeated or
// missing shard.
std::unique_ptr<Job> merge_reports(const std::vector<std::string>& paths, const MakeJob& make,
                                   const ReadReport& read = read_report_file);

// The shard whose report a file holds. Nothing if there is no such file, or it is no report.
std::optional<Shard> shard_in_file(const std::string& path);

}  // namespace firenet
