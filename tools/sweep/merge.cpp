#include "sweep/merge.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "io/file.hpp"

namespace firenet {
namespace {

struct Seen {
  std::string path;
  Context context;
};

Report read_finished(const std::string& path) {
  Report report = parse_report(File::open_for_reading(path).read_all(kMaxReportBytes), path);
  if (report.layouts_done() != report.layouts_in_all()) {
    throw InputError(fmt::format("{} is unfinished: it has {} of its {} layouts", path,
                                 report.layouts_done(), report.layouts_in_all()));
  }
  return report;
}

Shard shard_of(const Report& report, const std::string& path) {
  if (!report.shard) {
    throw InputError(fmt::format("{} is a whole sweep, so it overlaps the other reports", path));
  }
  return *report.shard;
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
    throw InputError(fmt::format("missing {} of {} shards: {}; run each with --shard K/{}",
                                 count - seen.size(), count, fmt::join(gaps, ", "), count));
  }
}

// What the shards' machines have in common, and all their threads.
Context common_context(const std::vector<Context>& contexts) {
  Context common = contexts.front();
  std::int64_t threads = 0;
  for (const Context& context : contexts) {
    for (const auto field :
         {&Context::version, &Context::cpu, &Context::compiler, &Context::vector_target}) {
      if (common.*field != context.*field) common.*field = "mixed";
    }
    threads += context.threads;
  }
  common.threads = static_cast<int>(std::min<std::int64_t>(threads, INT32_MAX));
  return common;
}

}  // namespace

Report merge_reports(const std::vector<std::string>& paths) {
  Report total = read_finished(paths.at(0));
  if (paths.size() == 1 && !total.shard) return total;
  const Shard first = shard_of(total, paths[0]);
  std::map<std::uint64_t, Seen> seen = {{first.index, {paths[0], total.context}}};

  for (const std::string& path : std::span(paths).subspan(1)) {
    const Report part = read_finished(path);
    if (const std::string difference = job_difference(part, total); !difference.empty()) {
      throw InputError(fmt::format("{} is of another job than {}: {}", path, paths[0], difference));
    }
    const Shard shard = shard_of(part, path);
    if (shard.count != first.count) {
      throw InputError(fmt::format("{} is shard {} and {} is shard {}: different splits overlap",
                                   paths[0], to_string(first), path, to_string(shard)));
    }
    if (const auto [other, is_new] = seen.insert({shard.index, {path, part.context}}); !is_new) {
      throw InputError(fmt::format("{} and {} overlap: both are shard {}", other->second.path, path,
                                   to_string(shard)));
    }
    for (std::size_t i = 0; i < total.spaces.size(); ++i)
      add_report(total.spaces[i], part.spaces[i]);
  }
  require_all(seen, first.count);

  total.shard.reset();
  for (const auto& [index, where] : seen) total.shard_contexts.push_back(where.context);
  total.context = common_context(total.shard_contexts);
  return total;
}

}  // namespace firenet
