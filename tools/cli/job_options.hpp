// Threads, shards and checkpoints, for the commands that run a job.
#pragma once

#include "cli/common_options.hpp"
#include "cli/signals.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "engine/job/engine.hpp"

namespace firenet::cli {

inline const auto kCheckpoint =
    text({"--checkpoint", "FILE", "Save progress in FILE, and resume from it", Role::output_file});
inline const auto kShard =
    text({"--shard", "K/N|auto", "Take part K of N, from 0, as JSON; {shard} in a name is K"});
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
