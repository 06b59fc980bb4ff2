#include "job/checkpoint.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <xxhash.h>

#include "system/message.hpp"
#include "system/output_file.hpp"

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

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_, error);
  if (path_ == "-" || (exists(status) && !is_regular_file(status)))
    throw input_error("a checkpoint must be a regular file, and {} is not", path_);
  if (status.type() != std::filesystem::file_type::not_found) saved_ = parse_checkpoint(path_);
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
