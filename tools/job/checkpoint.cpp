#include "job/checkpoint.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <xxhash.h>

#include "job/report_json.hpp"
#include "system/message.hpp"
#include "system/output_file.hpp"

namespace firenet {
namespace {

constexpr std::string_view kMagic = "firenet checkpoint ";
constexpr int kVersion = 1;
constexpr std::string_view kWayOut = "name another checkpoint, or delete it to start again";

std::string first_line(std::string_view body) {
  return fmt::format("{}{} {:016x}\n", kMagic, kVersion, XXH3_64bits(body.data(), body.size()));
}

void parse_checkpoint(const std::string& path, Job& saved) {
  const std::string text = File::open_for_reading(path).read_all(kMaxReportBytes);
  if (!text.starts_with(kMagic))
    throw input_error("{} is no firenet checkpoint; {}", path, kWayOut);
  if (std::strtol(text.c_str() + kMagic.size(), nullptr, 10) > kVersion)
    throw input_error("{} is a checkpoint of a newer firenet; upgrade firenet", path);
  const std::string_view body = std::string_view(text).substr(text.find('\n') + 1);
  if (!text.starts_with(first_line(body))) {
    throw DamageError(fmt::format("{} is damaged: its checksum is wrong; {}", path, kWayOut));
  }
  parse_report(body, path, saved);
}

Message shard_of(const Job& job) {
  return job.shard ? message("<shard={}>", to_string(*job.shard)) : message("no <shard>");
}

}  // namespace

void save_checkpoint(const std::string& path, const Job& job) {
  const std::string body = to_json(job);
  OutputFile file(path);
  file.write(first_line(body));
  file.write(body);
  file.commit();
}

bool read_checkpoint(const std::string& path, Job& saved) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (path == "-" || (exists(status) && !is_regular_file(status)))
    throw input_error("a checkpoint must be a regular file, and {} is not", path);
  if (status.type() == std::filesystem::file_type::not_found) return false;
  parse_checkpoint(path, saved);
  return true;
}

void require_same_job(const Job& saved, const Job& job, const std::string& path) {
  if (const auto difference = saved.difference_from(job)) refuse_checkpoint(path, *difference);
  if (saved.shard != job.shard)
    refuse_checkpoint(path, message("it has {}, and this run {}", shard_of(saved), shard_of(job)));
}

void refuse_checkpoint(const std::string& path, const Message& difference) {
  throw input_error("{} is the checkpoint of another job: {}; {}", path, difference, kWayOut);
}

}  // namespace firenet
