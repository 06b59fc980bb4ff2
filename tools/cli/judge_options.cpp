#include "cli/judge_options.hpp"

#include <algorithm>

#include "base/system/process.hpp"
#include "base/text/numbers.hpp"
#include "cli/terminal.hpp"
#include "commands/judge/plan.hpp"

namespace firenet::cli {
namespace {

const auto kBatch = integer(
    {"--batch", "N", "Put at most N boards in one input (default: 4096, or the problem's most)"}, 1,
    UINT32_MAX);
const auto kTimeLimit = decimal(
    {"--time-limit", "S", "Seconds on the clock for one board (default: 2)"}, 0.001, 86'400);
const auto kMemoryLimit = integer(
    {"--memory-limit", "MIB", "Resident memory of the program, and its stack (default: 512)"}, 1,
    1 << 30);
const Option kFirst = flag("--first", "Stop at the first failure");

}  // namespace

const Options& judge_options() {
  static const Options options =
      space_flags() + problem_options() +
      Options{&kFirst, &kBatch, &kTimeLimit, &kMemoryLimit, &kThreads, &kOutput};
  return options;
}

RunLimits run_limits_of(const Arguments& arguments) {
  RunLimits limits;
  limits.seconds = arguments.get(kTimeLimit).value_or(limits.seconds);
  if (const auto mib = arguments.get(kMemoryLimit)) limits.bytes = limits.stack_bytes = *mib << 20;
  return limits;
}

JudgeOptions judge_options_of(const Arguments& arguments) {
  const Problem problem = problem_of(arguments);
  if (const auto most = problem.most_boards(); most && arguments.get(kBatch) > most) {
    throw input_error("an input of {} has at most {}; give a smaller --batch", problem.name,
                      counted(*most, "board"));
  }
  return {context_of(arguments).threads, arguments.get(kBatch), arguments.has(kFirst)};
}

ProblemWriter judged_writer_of(const Arguments& arguments, const Space& space) {
  ProblemWriter writer = writer_of(arguments, space);
  const std::vector<Part>& parts = parts_of(space);
  const auto other = std::ranges::find_if(
      parts, [](const Part& part) { return part.shape.rows() != part.shape.cols(); });
  if (writer.problem().is_square && other != parts.end()) {
    throw input_error(
        "the boards of {} are square, and {} is not, so a right program need not read it; give "
        "squares, or a problem of rectangles, such as --problem abc274g",
        writer.problem().name, to_string(other->shape));
  }
  if (!can_list_children()) {
    remark(
        warning("this kernel lacks /proc/PID/task/TID/children, so the memory limit is checked "
                "only when a program ends, and processes that it detaches are not stopped"));
  }
  return writer;
}

Space judged_space_of(const Arguments& arguments) {
  const Problem problem = problem_of(arguments);
  if (!has_space(arguments)) return default_space(problem);
  return space_to_judge(
      plan_of(arguments, {shapes_up_to(Shape(4, 4)), problem.is_square, kJudgeDensity})
          .space(context_of(arguments)),
      context_of(arguments));
}

}  // namespace firenet::cli
