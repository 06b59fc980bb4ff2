// A checkpoint is the report so far, behind one line: "firenet checkpoint VERSION CHECKSUM". Since
// a report always covers an unbroken start of each range, its counts also say where to go on.
#pragma once

#include "engine/job/stored.hpp"

namespace firenet {

inline constexpr std::string_view kCheckpointMagic = "firenet checkpoint ";

class Checkpoint {
 public:
  // Locks the file for as long as a copy of this object lives, and reads it if there is one. Throws
  // if another job has locked it, or if it is damaged or newer than this program.
  explicit Checkpoint(std::string path);

  const std::string& path() const { return path_; }
  // What the file held then.
  const std::optional<StoredReport>& saved() const { return saved_; }

  // Replaces the file in one step, so that a kill leaves the old checkpoint or the new one.
  void save(const Job& job) const;

  // Calls refuse() unless they are the same job and the same shard.
  void require_same_job(const Job& saved, const Job& job) const;
  // Throws an InputError that this is the checkpoint of another job.
  [[noreturn]] void refuse(const Message& difference) const;

 private:
  class Lock;

  std::shared_ptr<const Lock> lock_;
  std::string path_;
  std::optional<StoredReport> saved_;
};

}  // namespace firenet
