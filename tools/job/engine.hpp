// Visits a space on many threads, for any result that adds up. A kind of job is a Worker, and a
// Job for its workers to add to.
#pragma once

#include <functional>
#include <memory>

#include "job/job.hpp"
#include "space/operations.hpp"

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
  int threads = 0;
  std::optional<Shard> shard = {};
  std::optional<std::string> checkpoint = {};
  // Batches start small, and grow while they are quick. This is for work with a high cost a call.
  std::uint64_t least_batch = 1;
};

// Comes before run_job(), if a user gave the options. Refuses a job without boards, one too large
// to start, or a checkpoint of another job. Then adds to the new report what the checkpoint has,
// which is read into `saved`: an empty report of the same class.
void prepare_job(Job& job, Job&& saved, const JobOptions& options, const Remarks& remarks);

// Visits what the job still lacks, in rounds of a fraction of a second. Workers hand in after
// each round, so the findings are whole even if one of them throws or the work is stopped. However
// it ends, the checkpoint is saved.
void run_job(const Space& space, Job& job, const MakeWorker& make_worker, const JobOptions& options,
             Progress& progress);

}  // namespace firenet
