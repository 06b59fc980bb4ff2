// The options that choose a space, and those of a job over it.
#pragma once

#include "boards/formats/problem.hpp"
#include "boards/space/request.hpp"
#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "engine/job/engine.hpp"

namespace firenet::cli {

inline const auto kSizes = text({"SIZE", "", kShapeHelp + "; or a list, such as 4,6,8"});
inline const Typed<const Problem*> kProblem = {
    {"--problem", "NAME", "The format of a sibling problem, such as zoj1654 (default: fire-net)"},
    [](const std::string& name, const Message&) { return &find_problem(name); }};

inline Options space_flags() { return Options{&kSizes} + space_options(); }
const Options& problem_options();

// The problem, with the symbols of --open, --wall and --hole.
Problem problem_of(const Arguments& arguments);

// Whether any option of SPACE is given.
bool has_space(const Arguments& arguments);
SpaceRequest request_of(const Arguments& arguments, const std::vector<Measure>& own,
                        const SpaceDefaults& defaults = {});
// For a command in which only --where names measures.
SpacePlan plan_of(const Arguments& arguments, const SpaceDefaults& defaults = {});

// Throws InputError if the problem was named, and its boards cannot have that shape.
void require_legal_shape(const Arguments& arguments, Shape shape);

// A writer for the boards of the space. Throws InputError if the problem cannot express them.
ProblemWriter writer_of(const Arguments& arguments, const Space& space);

// Threads, shards and checkpoints, for the commands that run a job.

inline const auto kCheckpoint =
    text({"--checkpoint", "FILE", "Save progress in FILE, and resume from it", Role::output_file});
inline const auto kShard = text(
    {"--shard", "K/N|auto", "Take shard K of N, from 0, as JSON; {shard} in a name becomes K"});
inline const Options kJobOptions = {&kCheckpoint, &kShard, &kThreads, &kOutput};

// Also puts the shard's number in place of each {shard} in the names of files.
JobOptions job_options_of(Arguments& arguments);

// Returns the job that the work returns. With a checkpoint, an interrupt waits until that is saved.
template <class Work>
auto run_resumably(const JobOptions& options, Work work) {
  if (options.checkpoint) defer_interrupts();
  try {
    return work();
  } catch (const Stopped&) {
    if (options.checkpoint)
      remark(note("saved {}; the same command resumes", options.checkpoint->path()));
    throw;
  }
}

}  // namespace firenet::cli
