#include "engine/job/engine.hpp"

#include <algorithm>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostWithoutCheckpoint = std::uint64_t{1} << 40;
constexpr std::size_t kMostParts = 10'000;  // Each has an entry in the report.
constexpr double kSecondsBetweenSaves = 2;  // More, if saving would take over a tenth of the time.

// A chunk is the ranks of one batch. Threads wait for each other after a round, for about half a
// chunk.
constexpr std::uint64_t kFewestChunksPerThread = 16;
constexpr std::uint64_t kMostChunksPerThread = 512;
constexpr double kRoundSeconds = 0.1;

// The rounds of one part.
class Rounds {
 public:
  // The first small board has a round to itself, since a solver may build tables for it.
  Rounds(const Part& part, std::uint64_t threads, std::uint64_t least_batch,
         std::function<std::unique_ptr<Worker>()> make)
      : part_(part),
        threads_(threads),
        least_(std::min(least_batch, part.ranks_in_batch())),
        size_(least_ * (part.workload().are_small() ? 1 : threads)),
        shares_([make = std::move(make)] { return Share{make()}; }) {}

  // Visits a start of the range. The speed of the work is unknown, so rounds start small and grow.
  Visited next(Range range) {
    const Stopwatch watch;
    Visited visited{visit_start(range)};
    for (Share& share : shares_) {
      share.worker->hand_in();
      visited.boards += std::exchange(share.boards, 0);
    }
    if (watch.seconds() < kRoundSeconds) size_ *= 4;
    if (watch.seconds() > 8 * kRoundSeconds) size_ /= 2;
    size_ = std::clamp(size_, threads_ * least_,
                       threads_ * kMostChunksPerThread * part_.ranks_in_batch());
    return visited;
  }

 private:
  struct Share {
    std::unique_ptr<Worker> worker;
    Batch batch = {};
    std::uint64_t boards = 0;
  };

  // Chunks start at multiples of their size, since that is where the bulk calls are fastest.
  std::uint64_t visit_start(Range range) {
    const std::uint64_t chunk = part_.block_within(std::clamp<std::uint64_t>(
        size_ / threads_ / kFewestChunksPerThread, least_, part_.ranks_in_batch()));
    const std::uint64_t end = std::min(range.end, (range.begin + size_) / chunk * chunk);
    const auto visit_chunk = [&](std::uint64_t i) {
      // A worker may use TBB itself, and must not be handed a second chunk while it waits.
      tbb::this_task_arena::isolate([&] {
        Share& share = shares_.local();
        part_.fill({std::max(range.begin, i * chunk), std::min(end, (i + 1) * chunk)}, share.batch);
        if (share.batch.size() > 0) share.worker->visit(share.batch);
        share.boards += share.batch.size();
      });
    };
    tbb::parallel_for(range.begin / chunk, (end + chunk - 1) / chunk, visit_chunk,
                      tbb::simple_partitioner());
    return end - range.begin;
  }

  const Part& part_;
  std::uint64_t threads_;
  std::uint64_t least_;  // The ranks of the smallest chunk.
  std::uint64_t size_;   // The ranks of the next round.
  tbb::enumerable_thread_specific<Share> shares_;
};

}  // namespace

void require_feasible(const Job& job, const JobOptions& options) {
  const Identity& identity = job.identity;
  if (job.visited.empty()) require_boards(job);
  if (!options.refuses_huge_jobs) return;
  if (job.visited.size() > kMostParts) {
    throw limit_error("a {} takes at most {} shapes, and these are {}", identity.kind,
                      with_commas(kMostParts), with_commas(job.visited.size()));
  }
  if (job.ranks_in_all() <= kMostWithoutCheckpoint || options.checkpoint) return;
  const Selection& kept = identity.scope.selection;
  const bool takes_no_sample =
      kept.sample || kept.unique || (kept.family && (kept.walls || kept.answer));
  throw limit_error(
      "this {} has {}, and more than 2^40 {} a part with {}", identity.kind,
      counted(job.ranks_in_all(), job.noun()),
      Message::if_offered(
          message("in one process need <checkpoint=FILE>; or split it with <shard=K/N>, or check"),
          "are too many; take"),
      takes_no_sample ? message("<limit=N>") : message("<sample=N>"));
}

void resume_job(Job& job, const Job& saved, const Checkpoint& checkpoint, const Remarks& remarks) {
  checkpoint.require_same_job(saved, job);
  if (saved.identity.scope.selection.own_measures.are_assumed_symmetric &&
      !job.identity.scope.selection.own_measures.are_assumed_symmetric)
    remarks(note("the results of the checkpoint are those of <assume_symmetric>"));
  job.add(saved);
  job.unconfirmed = saved.unconfirmed;
  job.require_room();
  if (!job.unconfirmed.empty()) remarks(warning("the checkpoint is resumed{}", job.caveat()));
  if (job.ranks_done() == 0) return;
  remarks(note("resuming after {} of {}", with_commas(job.ranks_done()),
               counted(job.ranks_in_all(), job.noun())));
}

void run_job(const Space& space, Job& job, const MakeWorker& make_worker, const JobOptions& options,
             const Context& context, const std::function<bool()>& goes_on) {
  assert(job.identity.scope == scope_of(space));
  job.context = this_machine(context.threads);
  if (options.checkpoint && options.checkpoint->saved() && job.is_finished()) return;
  Stopwatch since_save;
  double seconds_between_saves = 0;
  const auto save = [&] {
    const Stopwatch saving;
    if (options.checkpoint) options.checkpoint->save(job);
    seconds_between_saves = std::max(kSecondsBetweenSaves, 10 * saving.seconds());
    since_save = Stopwatch();
  };
  std::uint64_t done = job.ranks_done();
  bool is_wanted = true;
  const auto visit_part = [&](std::size_t i) {
    Rounds rounds(parts_of(space)[i], thread_count(context.threads), options.least_batch,
                  [&] { return make_worker(i); });
    const Range range = job.range_of(i);
    for (Visited& visited = job.visited[i]; is_wanted && visited.ranks < range.size();) {
      const Visited more = rounds.next({range.begin + visited.ranks, range.end});
      visited = {visited.ranks + more.ranks, visited.boards + more.boards};
      job.require_room();
      is_wanted = goes_on();
      context.progress.advance(done += more.ranks);
      if (since_save.seconds() > seconds_between_saves) save();
    }
  };

  context.progress.start({job.stage_name(), plural(job.noun()), job.ranks_in_all(), done});
  save();  // A checkpoint that cannot be written shows now, and not when it is needed.
  is_wanted = goes_on();
  try {
    with_threads(context.threads, [&] {
      for (std::size_t i = 0; i < job.visited.size(); ++i) visit_part(i);
    });
  } catch (...) {
    save();
    throw;
  }
  save();
}

namespace {

Message saved_instead(const SpacePlan& plan, const Context& context) {
  const auto is_taken = [&](const Selection& selection) {
    try {
      return select(plan.sizes, selection, context).size() > 0;
    } catch (const Error&) {
      return false;
    }
  };
  Selection other = plan.selection;
  other.limit.reset();
  if (is_taken(other)) return message("the same command without <limit> is saved from its start");
  other.sample = Sample{1};
  if (is_taken(other))
    return message("the same command with <sample=N> in place of <limit> is saved from its start");
  return message("a smaller size without <limit> is saved from its start");
}

}  // namespace

std::optional<Space> space_of_checkpoint(const SpacePlan& plan, const JobOptions& options,
                                         const Context& context) {
  if (!options.checkpoint || !options.checkpoint->saved()) return std::nullopt;
  if (!may_search(plan.selection) && !plan.selection.unique) return std::nullopt;
  const Job& job = options.checkpoint->saved()->job();
  return with_threads(context.threads, [&] {
    return select_as_before(plan.sizes, plan.selection, job.identity.scope,
                            job.boards() == plan.selection.limit, context.progress);
  });
}

Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Context& context) {
  if (auto space = space_of_checkpoint(plan, options, context)) return *std::move(space);
  if (options.checkpoint && may_search(plan.selection)) {
    context.remarks(
        warning("<limit> first searches for its boards, and <checkpoint> saves nothing until that "
                "search has ended; {}",
                saved_instead(plan, context)));
  }
  return plan.space(context);
}

}  // namespace firenet
