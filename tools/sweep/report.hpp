#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "space/scope.hpp"
#include "sweep/result.hpp"
#include "sweep/shard.hpp"
#include "system/context.hpp"

namespace firenet {

// The results of one shape, and how many ranks it has in all shards together.
struct ShapeReport : ShapeResult {
  std::uint64_t size;
};

// A whole job: what is to be swept, and what has been found so far.
struct Report {
  Scope scope = {};
  std::optional<Shard> shard = {};
  std::map<std::string, std::string> fingerprints = {};  // Of the solvers that came from files.
  std::vector<ShapeReport> spaces = {};
  Context context = {};
  std::vector<Context> shard_contexts = {};  // Of a merge, in the order of the shards.

  bool ok() const;
  // What this job, or this shard of it, has to sweep of one of its shapes.
  Range range_of(const ShapeReport& space) const;
  std::uint64_t boards() const;
  std::uint64_t ranks_done() const;
  std::uint64_t ranks_in_all() const;
  bool is_complete(const ShapeReport& space) const;
  std::vector<Shape> shapes() const;
  std::string_view noun() const { return board_noun(scope, shapes()); }
};

// How the job of `found` differs from that of `wanted`, shards aside. Empty if it is the same job.
std::string job_difference(const Report& found, const Report& wanted);

// Whether the built-in solvers of the job are those that release 1 took by default.
bool has_defaults_of_release_1(const Report& report);

// Throws InputError if a whole job had no board, since agreement on none shows nothing.
void require_boards(const Report& report);

// How often a solver is wrong, and its smallest counterexamples. Empty if it never is.
std::string mismatches_text(const SolverResult& solver, std::string_view noun);

std::string to_text(const Report& report);
std::string to_csv(const Report& report);
std::string to_json(const Report& report);

// Room for a few counterexamples of the largest size.
inline constexpr std::size_t kMaxReportBytes = 512 << 20;

// Reads what to_json() wrote, finished or not, and checks that its figures agree with each other.
// Throws a DamageError or, for a newer version, an InputError; both start with `name`.
Report parse_report(std::string_view text, const std::string& name);

}  // namespace firenet
