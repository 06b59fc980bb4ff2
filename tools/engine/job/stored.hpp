// Reports as JSON, which is also how shards and checkpoints are stored. docs/sweeps.md has the
// fields.
#pragma once

#include <memory>
#include <string_view>

#include "engine/job/job.hpp"

namespace firenet {

// Reports are written in this version. Older ones are upgraded as they are read.
inline constexpr int kReportVersion = 5;

// Room for a few boards of the largest size.
inline constexpr std::size_t kMaxReportBytes = 512 << 20;

Json json_of(const Job& job);
// The text of a report, with a checksum as its last field.
std::string sealed(Json json);
std::string to_json(const Job& job);

// What to_json() wrote, finished or not. Both calls check that its figures agree. They throw a
// DamageError or, for a newer version, an InputError; both start with `name`.
class StoredReport {
 public:
  StoredReport(std::string_view text, std::string name);

  // Without its findings, and without the question of its identity.
  const Job& job() const { return job_; }
  // Fills an empty job. The findings of another kind of job are passed over.
  void read_into(Job& job) const;

 private:
  std::string name_;
  std::shared_ptr<const Json> json_;
  Job job_;
  std::string_view checksum_fault_;
};

// For read_findings(). Each throws DamageError.
void expect(bool holds, std::string_view fault);
std::uint64_t read_count(const Json& json, std::uint64_t max);
const Json& read_array(const Json& json);

}  // namespace firenet
