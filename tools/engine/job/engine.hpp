// Visits a space on many threads, for any result that adds up. A kind of job is a Worker, and a
// subclass of Job for its workers to add to.
#pragma once

#include <functional>
#include <memory>

#include "boards/space/operations.hpp"
#include "boards/space/request.hpp"
#include "engine/job/checkpoint.hpp"

namespace firenet {

// One thread's share of a job, in one part of the space. This class finds nothing, which is enough
// to count the boards.
class Worker {
 public:
  virtual ~Worker() = default;

  virtual void visit(const Batch& /*batch*/) {}
  // Moves what it has found into the job, while no other worker is at work.
  virtual void hand_in() {}
};

using MakeWorker = std::function<std::unique_ptr<Worker>(std::size_t part)>;

struct JobOptions {
  std::optional<Shard> shard = {};
  std::optional<Checkpoint> checkpoint = {};
  // Batches start small, and grow while they are quick. This is for work with a high cost a call.
  std::uint64_t least_batch = 1;
  bool refuses_huge_jobs = true;
};

// What the checkpoint holds, if there is one.
template <class Kind>
std::optional<Kind> saved_job(const JobOptions& options) {
  std::optional<Kind> saved;
  if (options.checkpoint && options.checkpoint->saved())
    options.checkpoint->saved()->read_into(saved.emplace());
  return saved;
}

// Refuses a job without boards, or one too large to start.
void require_feasible(const Job& job, const JobOptions& options);

// Adds what was saved to a new job. Throws InputError if that is another job. If it lacks the
// checks of its code, the caller has made up for them, and has set its `unconfirmed`.
void resume_job(Job& job, const Job& saved, const Checkpoint& checkpoint, const Remarks& remarks);

// Visits what the job still lacks, in rounds of a fraction of a second. Workers hand in after
// each round, so the findings are whole even if one of them throws or the work is stopped. However
// it ends, the checkpoint is saved. `goes_on` looks at the job before the first round and after
// each, and may leave the rest undone.
void run_job(
    const Space& space, Job& job, const MakeWorker& make_worker, const JobOptions& options,
    const Context& context, const std::function<bool()>& goes_on = [] { return true; });

// The space as the checkpoint has it: with its own shapes, and without repeating the search for the
// first boards of a filter. Nothing if the plan alone gives that, or if it is of another job.
std::optional<Space> space_of_checkpoint(const SpacePlan& plan, const JobOptions& options,
                                         const Context& context);

// That space, or else the plan's. No checkpoint saves the progress of a search, so this warns of
// one.
Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Context& context);

}  // namespace firenet
