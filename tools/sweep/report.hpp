#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <firenet/sweep.hpp>

#include "support/context.hpp"
#include "sweep/shard.hpp"

namespace firenet {

// A whole job: what is to be swept, and what has been found so far.
struct Report {
  std::optional<Sample> sample;
  std::optional<Shard> shard;
  std::string table;  // The checksum of the table among the solvers, if there is one.
  std::vector<SpaceReport> spaces;
  Context context;
  std::vector<Context> shard_contexts;  // Of a merge, in the order of the shards.

  bool ok() const;
  // What this job, or this shard of it, has to sweep of one of its spaces.
  Range range_of(const SpaceReport& space) const;
  std::uint64_t layouts_done() const;
  std::uint64_t layouts_in_all() const;
  bool is_complete(const SpaceReport& space) const;
};

// How the job of `found` differs from that of `wanted`, shards aside. Empty if it is the same job.
std::string job_difference(const Report& found, const Report& wanted);

// How often a solver is wrong, and its smallest counterexamples. Empty if it never is.
std::string mismatches_text(const SolverReport& solver);

std::string to_text(const Report& report);
std::string to_csv(const Report& report);
std::string to_json(const Report& report);

// A merge of many thousand shards, each with its context, is the largest report.
inline constexpr std::size_t kMaxReportBytes = 64 << 20;

// Reads what to_json() wrote, finished or not, and checks that its figures agree with each other.
// Throws a DamageError or, for a newer version, an InputError; both start with `name`.
Report parse_report(std::string_view text, const std::string& name);

}  // namespace firenet
