#include "engine/job/merge.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "engine/job/checkpoint.hpp"
#include "engine/job/stored.hpp"

namespace firenet {
namespace {

struct Seen {
  std::string path;
  Machine context;
};

StoredReport report_in(const std::string& path, const std::string& text) {
  if (text.starts_with(kCheckpointMagic))
    throw input_error(
        "{} is a checkpoint, and no report; its own command, run again with <format='json'> and "
        "<output=FILE>, writes the report",
        path);
  try {
    return {text, path};
  } catch (const DamageError&) {
    if (text.find(R"("version")") != text.npos && text.find(R"("context")") != text.npos) throw;
    throw input_error(
        "{} is no report; merge takes what a sweep or a survey writes with <format='json'>", path);
  }
}

std::unique_ptr<Job> finished_job(const std::string& path, const MakeJob& make,
                                  const ReadReport& read) {
  const StoredReport stored = report_in(path, read(path));
  std::unique_ptr<Job> job = make(stored.job().identity.kind);
  stored.read_into(*job);
  if (job->is_finished()) return job;
  throw input_error("{} is unfinished: it has {} of its {} {}{}", path, job->ranks_done(),
                    job->ranks_in_all(), plural(job->noun()),
                    job->ok() ? "" : ", and a mismatch among them");
}

Shard required_shard(const Job& job, const std::string& path) {
  if (job.shard) return *job.shard;
  throw input_error("{} is a whole {}, so it overlaps the other reports", path, job.identity.kind);
}

// The fingerprint of a Python function from firenet 1.3 has no part in common with a later one.
void require_comparable(const Job& one, const Job& other) {
  const std::map<std::string, Fingerprint> of_other = other.users_code();
  for (const auto& [name, fingerprint] : one.users_code()) {
    if (fingerprint.sources.empty() == of_other.at(name).sources.empty()) continue;
    throw input_error(
        "some shards are from firenet 1.3, and nothing shows that they are of the same {}; run "
        "those "
        "again, which takes a moment if they have checkpoints",
        name);
  }
}

void require_all(const std::map<std::uint64_t, Seen>& seen, std::uint64_t count) {
  std::vector<std::string> gaps;
  std::uint64_t next = 0;
  const auto skip_to = [&](std::uint64_t index) {
    if (index == next + 1) gaps.push_back(std::to_string(next));
    if (index > next + 1) gaps.push_back(fmt::format("{}-{}", next, index - 1));
    next = index + 1;
  };
  for (const auto& [index, where] : seen) skip_to(index);
  skip_to(count);
  if (!gaps.empty()) {
    throw input_error("missing {} of {} shards: {}; run each with <shard=K/{}>",
                      count - seen.size(), count, fmt::join(gaps, ", "), count);
  }
}

// What the shards' machines have in common, and all their threads.
Machine common_context(const std::vector<Machine>& contexts) {
  Machine common = contexts.front();
  std::int64_t threads = 0;
  for (const Machine& context : contexts) {
    for (const auto field :
         {&Machine::version, &Machine::cpu, &Machine::compiler, &Machine::vector_target}) {
      if (common.*field != context.*field) common.*field = "mixed";
    }
    threads += context.threads;
  }
  common.threads = static_cast<int>(std::min<std::int64_t>(threads, INT32_MAX));
  return common;
}

}  // namespace

std::string read_report_file(const std::string& path) {
  return File::open_for_reading(path).read_all(kMaxReportBytes);
}

std::unique_ptr<Job> merge_reports(const std::vector<std::string>& paths, const MakeJob& make,
                                   const ReadReport& read) {
  std::unique_ptr<Job> total = finished_job(paths.at(0), make, read);
  if (paths.size() == 1 && !total->shard) return total;

  const Shard first = required_shard(*total, paths[0]);
  std::map<std::uint64_t, Seen> seen = {{first.index, {paths[0], total->context}}};
  for (const std::string& path : std::span(paths).subspan(1)) {
    const std::unique_ptr<Job> next = finished_job(path, make, read);
    if (const auto difference = next->difference_from(*total))
      throw input_error("{} is of another job than {}: {}", path, paths[0], *difference);
    require_comparable(*next, *total);
    const Shard shard = required_shard(*next, path);
    if (shard.count != first.count) {
      throw input_error("{} is shard {} and {} is shard {}: different splits overlap", paths[0],
                        to_string(first), path, to_string(shard));
    }
    if (const auto [other, is_new] = seen.insert({shard.index, {path, next->context}}); !is_new) {
      throw input_error("{} and {} overlap: both are shard {}", other->second.path, path,
                        to_string(shard));
    }
    total->add(*next);
    total->require_room();
  }
  require_all(seen, first.count);

  total->shard.reset();
  for (const auto& [index, where] : seen) total->shard_contexts.push_back(where.context);
  total->context = common_context(total->shard_contexts);
  return total;
}

std::optional<Shard> shard_in_file(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return std::nullopt;
  try {
    return StoredReport(read_report_file(path), path).job().shard;
  } catch (const DamageError&) {
    return std::nullopt;
  }
}

}  // namespace firenet
