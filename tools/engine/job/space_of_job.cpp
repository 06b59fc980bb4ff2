#include "engine/job/space_of_job.hpp"

#include "base/system/threads.hpp"

namespace firenet {
namespace {

Message saved_instead(const SpacePlan& plan, int threads, Progress& progress) {
  const auto is_taken = [&](const Selection& selection) {
    try {
      return select(plan.sizes, selection, threads, progress).size() > 0;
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
                                         Progress& progress) {
  if (!options.checkpoint || !options.checkpoint->saved()) return std::nullopt;
  if (!may_search(plan.selection) && !plan.selection.unique) return std::nullopt;
  const Job& job = options.checkpoint->saved()->job();
  return with_threads(options.threads, [&] {
    return select_as_before(plan.sizes, plan.selection, job.identity.scope,
                            job.boards() == plan.selection.limit, progress);
  });
}

Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Remarks& remarks,
                   Progress& progress) {
  if (auto space = space_of_checkpoint(plan, options, progress)) return *std::move(space);
  if (options.checkpoint && may_search(plan.selection)) {
    remarks(
        warning("<limit> first searches for its boards, and <checkpoint> saves nothing until that "
                "search has ended; {}",
                saved_instead(plan, options.threads, progress)));
  }
  return plan.space(options.threads, progress);
}

}  // namespace firenet
