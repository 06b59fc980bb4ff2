// A job is long work over a space, whose findings add up in any order. This folder runs any job on
// many threads (engine.hpp), splits it into shards, saves and resumes it (checkpoint.hpp), and
// merges the shards. It knows no solver and no measure. Job holds what is asked, and how far the
// work has come.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/system/fingerprint.hpp"
#include "base/system/machine.hpp"
#include "base/system/message.hpp"
#include "base/text/json_fwd.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/scope.hpp"
#include "engine/job/shard.hpp"
#include "engine/plugin/fingerprint.hpp"

namespace firenet {

// What a checkpoint must share with the job that resumes it, and a shard with those that it joins.
// Nothing that a faster firenet may choose differently belongs here.
struct Identity {
  std::string kind;  // Such as "sweep".
  Scope scope = {};
  std::map<std::string, Fingerprint> files = {};  // Of plug-ins, functions and tables.
  Message question = {};                          // Whatever else decides its findings, as options.

  bool operator==(const Identity&) const = default;
};

// For an error: "it has 3x3, not 4x4". The two must differ.
Message difference(const Identity& found, const Identity& wanted);

// An unbroken start of the ranks that a job has to visit in one part of its space.
struct Visited {
  std::uint64_t ranks = 0;
  std::uint64_t boards = 0;  // Fewer, if a filter skips ranks.
};

// The name under which a job has its table, and the start of that of a check.
inline const std::string kTableName = "table";
inline const std::string kBehaviourOf = "behaviour of ";

// A job so far: what it is, and how far it has come. A kind of job derives from this, to add its
// findings. Those must add up to the same in any order.
class Job {
 public:
  Identity identity;
  std::optional<Shard> shard;
  std::vector<Visited> visited;  // For each part.
  // What else a user's code depends on, and how it behaves: see engine/job/code_check.hpp. Two jobs
  // differ if they both have a check, with different values. `unconfirmed` names the code for which
  // some results lack those.
  std::map<std::string, std::string> checks = {};
  std::set<std::string> unconfirmed = {};
  std::map<std::string, std::string> origins = {};       // Fingerprint::origin, by name.
  std::map<std::string, std::string> counted_with = {};  // The compiler of each count of steps.
  Machine context = {};
  std::vector<Machine> shard_contexts = {};  // Of a merge, in the order of the shards.

  explicit Job(Identity its_identity = {}, std::optional<Shard> its_shard = {})
      : identity(std::move(its_identity)), shard(its_shard), visited(identity.scope.shapes.size()) {
    for (const Measure& measure : own_measures_of(identity.scope.selection)) note_compiler(measure);
  }
  virtual ~Job() = default;

  // For the progress bar.
  virtual const char* stage_name() const { return "counting"; }
  // False if a check has failed.
  virtual bool ok() const { return true; }
  // Throws LimitError if the findings have grown too large to go on.
  virtual void require_room() const {}
  // `other` is of the same job, and so of the same class.
  virtual void add_findings(const Job& /*other*/) {}
  // The JSON has the fields of this class already, with an entry in "spaces" for each part. Reading
  // also restores the question of the identity, and throws DamageError.
  virtual void write_findings(Json& /*json*/) const {}
  virtual void read_findings(const Json& /*json*/) {}

  void note_compiler(const Measure& measure);
  // The fingerprints of its plug-ins, functions and filters, by name.
  std::map<std::string, Fingerprint> users_code() const;
  bool has_behaviour_of(const std::string& name) const {
    return checks.contains(kBehaviourOf + name);
  }
  // For an error: "it has 3x3, not 4x4". Nothing if this is the same job as `wanted`.
  std::optional<Message> difference_from(const Job& wanted) const;
  void add(const Job& other);

  // What this job, or this shard of it, has to visit of a part.
  Range range_of(std::size_t part) const;
  // Whether it has visited every board that the filters keep of that shape.
  bool is_complete(std::size_t part) const;
  std::uint64_t boards() const;
  std::uint64_t ranks_done() const;
  std::uint64_t ranks_in_all() const;
  bool is_finished() const { return ranks_done() == ranks_in_all(); }
  std::string_view noun() const { return identity.scope.noun(); }
  // What a verdict covers: "all 512 layouts of 3x3", or "128 layouts in shard 0/4 of 3x3".
  std::string coverage() const;
  // What a verdict adds if some plug-ins are unconfirmed: "; but some results...". Else empty.
  std::string caveat() const;
};

// For each: "steps:kuhn was counted with c++ -O3 ...".
std::vector<std::string> compiler_notes(const std::map<std::string, std::string>& counted_with);

// Throws InputError if a whole job had no board, since agreement on none shows nothing.
void require_boards(const Job& job);

}  // namespace firenet
