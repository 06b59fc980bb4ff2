#include "sweep/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "sweep/solver_choice.hpp"
#include "system/file.hpp"

namespace firenet {
namespace {

struct Seen {
  std::string path;
  Context context;
};

Report read_finished(const std::string& path) {
  Report report = parse_report(File::open_for_reading(path).read_all(kMaxReportBytes), path);
  if (report.ranks_done() != report.ranks_in_all()) {
    throw InputError(fmt::format("{} is unfinished: it has {} of its {} layouts", path,
                                 report.ranks_done(), report.ranks_in_all()));
  }
  return report;
}

Shard required_shard(const Report& report, const std::string& path) {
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

// Drops the exact solvers that found nothing and that the other report lacks, and adds their names.
void keep_common_solvers(Report& report, const Report& other, std::set<std::string>& dropped) {
  for (std::size_t i = 0; i < report.spaces.size(); ++i) {
    std::erase_if(report.spaces[i].solvers, [&](const SolverResult& solver) {
      const bool is_extra =
          is_exact_builtin(solver.name) && solver.mismatches == 0 &&
          std::ranges::count(other.spaces[i].solvers, solver.name, &SolverResult::name) == 0;
      if (is_extra) dropped.insert(solver.name);
      return is_extra;
    });
  }
}

// Every default sweep of layouts has these two solvers.
bool are_both_like_defaults(const Report& one, const Report& other) {
  const auto has_both = [](const ShapeResult& space) {
    return std::ranges::count(space.solvers, "automaton", &SolverResult::name) != 0 &&
           std::ranges::count(space.solvers, "bitsliced", &SolverResult::name) != 0;
  };
  return one.shapes() == other.shapes() && std::ranges::all_of(one.spaces, has_both) &&
         std::ranges::all_of(other.spaces, has_both);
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

Report merge_reports(const std::vector<std::string>& paths, const Remarks& remarks) {
  Report total = read_finished(paths.at(0));
  if (paths.size() == 1 && !total.shard) return total;
  const Shard first = required_shard(total, paths[0]);
  std::map<std::uint64_t, Seen> seen = {{first.index, {paths[0], total.context}}};

  // The default solvers have changed since release 1, and the same command must still merge.
  bool has_old_defaults = has_defaults_of_release_1(total);
  std::set<std::string> dropped;
  for (const std::string& path : std::span(paths).subspan(1)) {
    Report part = read_finished(path);
    has_old_defaults = has_old_defaults || has_defaults_of_release_1(part);
    if (has_old_defaults && are_both_like_defaults(part, total)) {
      keep_common_solvers(part, total, dropped);
      keep_common_solvers(total, part, dropped);
    }
    if (const std::string difference = job_difference(part, total); !difference.empty()) {
      throw InputError(fmt::format("{} is of another job than {}: {}", path, paths[0], difference));
    }
    const Shard shard = required_shard(part, path);
    if (shard.count != first.count) {
      throw InputError(fmt::format("{} is shard {} and {} is shard {}: different splits overlap",
                                   paths[0], to_string(first), path, to_string(shard)));
    }
    if (const auto [other, is_new] = seen.insert({shard.index, {path, part.context}}); !is_new) {
      throw InputError(fmt::format("{} and {} overlap: both are shard {}", other->second.path, path,
                                   to_string(shard)));
    }
    for (std::size_t i = 0; i < total.spaces.size(); ++i)
      add_result(total.spaces[i], part.spaces[i]);
  }
  require_all(seen, first.count);

  if (!dropped.empty()) {
    remarks(fmt::format("note: left out {}, which only some shards ran", fmt::join(dropped, ", ")));
  }
  total.shard.reset();
  require_boards(total);
  for (const auto& [index, where] : seen) total.shard_contexts.push_back(where.context);
  total.context = common_context(total.shard_contexts);
  return total;
}

}  // namespace firenet
