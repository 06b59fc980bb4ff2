#include "engine/job/checkpoint.hpp"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>

#include <fmt/format.h>
#include <xxhash.h>

#include "base/system/message.hpp"
#include "base/system/output_file.hpp"

namespace firenet {
namespace {

constexpr int kVersion = 1;
constexpr std::string_view kWayOut = "name another checkpoint, or delete it to start again";

std::string first_line(std::string_view body) {
  return fmt::format("{}{} {:016x}\n", kCheckpointMagic, kVersion,
                     XXH3_64bits(body.data(), body.size()));
}

StoredReport parse_checkpoint(const std::string& path) {
  const std::string text = File::open_for_reading(path).read_all(kMaxReportBytes);
  if (!text.starts_with(kCheckpointMagic))
    throw input_error("{} is no firenet checkpoint; {}", path, kWayOut);
  if (std::strtol(text.c_str() + kCheckpointMagic.size(), nullptr, 10) > kVersion)
    throw input_error("{} is a checkpoint of a newer firenet; upgrade firenet", path);
  const std::string_view body = std::string_view(text).substr(text.find('\n') + 1);
  if (!text.starts_with(first_line(body))) {
    throw DamageError(fmt::format("{} is damaged: its checksum is wrong; {}", path, kWayOut));
  }
  return {body, path};
}

Message shard_of(const Job& job) {
  return job.shard ? message("<shard={}>", to_string(*job.shard)) : message("no <shard>");
}

}  // namespace

// A file beside the checkpoint, since each save replaces the checkpoint's own. The kernel releases
// the lock after a kill. Where nothing can be locked or written, the job goes on without one.
class Checkpoint::Lock {
 public:
  explicit Lock(const std::string& checkpoint) {
    const std::string path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(checkpoint)).string() +
        ".firenet-lock";
    // The job before may have removed the file just after this one opened it.
    for (struct stat status{}; status.st_nlink == 0; fstat(file_.descriptor(), &status)) {
      file_ = File(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), path);
      if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) == 0) continue;
      if (errno != EWOULDBLOCK) return;
      throw input_error("another job is using the checkpoint {}; wait for it, or name another",
                        checkpoint);
    }
    name_.emplace(path);
  }

 private:
  File file_;
  std::optional<Leftover> name_;  // It is removed before the lock is released.
};

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_, error);
  if (path_ == "-" || (exists(status) && !is_regular_file(status)))
    throw input_error("a checkpoint must be a regular file, and {} is not", path_);
  lock_ = std::make_shared<const Lock>(path_);
  if (std::filesystem::status(path_, error).type() != std::filesystem::file_type::not_found)
    saved_ = parse_checkpoint(path_);
}

void Checkpoint::save(const Job& job) const {
  const std::string body = to_json(job);
  OutputFile file(path_);
  file.write(first_line(body));
  file.write(body);
  file.commit();
}

void Checkpoint::require_same_job(const Job& saved, const Job& job) const {
  if (const auto difference = saved.difference_from(job)) refuse(*difference);
  if (saved.shard != job.shard)
    refuse(message("it has {}, and this run {}", shard_of(saved), shard_of(job)));
}

void Checkpoint::refuse(const Message& difference) const {
  throw input_error("{} is the checkpoint of another job: {}; {}", path_, difference, kWayOut);
}

}  // namespace firenet
