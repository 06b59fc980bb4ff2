#include "job/space_of_job.hpp"

#include "system/threads.hpp"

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

Space space_of_job(const SpacePlan& plan, const JobOptions& options, const Remarks& remarks,
                   Progress& progress) {
  if (!options.checkpoint || !may_search(plan.selection))
    return plan.space(options.threads, progress);
  return with_threads(options.threads, [&] {
    if (const auto& saved = options.checkpoint->saved()) {
      const Job& job = saved->job();
      if (auto space = select_as_before(plan.sizes, plan.selection, job.identity.scope,
                                        job.boards() == plan.selection.limit, progress))
        return *std::move(space);
    }
    remarks(
        warning("<limit> first searches for its boards, and <checkpoint> saves nothing until that "
                "search has ended; {}",
                saved_instead(plan, options.threads, progress)));
    return plan.space(options.threads, progress);
  });
}

}  // namespace firenet
