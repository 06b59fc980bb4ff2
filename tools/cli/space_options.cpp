#include "cli/space_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/measure_options.hpp"
#include "engine/job/merge.hpp"

namespace firenet::cli {
namespace {

const auto kOpen = text({"--open", "CHARS", "The symbols of open cells (default: .)"});
const auto kWall = text({"--wall", "CHARS", "The symbols of walls (default: Xx#)"});
const auto kHole = text({"--hole", "CHARS", "The symbols of holes, which bullets pass over"});

// fire-net, unless it is named, also takes rectangles, with "rows cols" as their size.
bool needs_squares(const Arguments& arguments) {
  return arguments.has(kProblem) && arguments.get(kProblem).value()->is_square;
}

}  // namespace

const Options& problem_options() {
  static const Options options = {&kProblem, &kOpen, &kWall, &kHole};
  return options;
}

Problem problem_of(const Arguments& arguments) {
  Problem problem = *arguments.get(kProblem).value_or(problems().data());
  if (arguments.has(kOpen)) problem.symbols.open = arguments.get(kOpen);
  if (arguments.has(kWall)) problem.symbols.wall = arguments.get(kWall);
  if (arguments.has(kHole)) problem.symbols.hole = arguments.get(kHole);
  return problem;
}

bool has_space(const Arguments& arguments) {
  return std::ranges::any_of(space_flags(),
                             [&](const Option* option) { return arguments.has(*option); });
}

SpaceRequest request_of(const Arguments& arguments, const std::vector<Measure>& own,
                        const SpaceDefaults& defaults) {
  SpaceRequest request{{},       {}, problem_of(arguments).symbols, needs_squares(arguments),
                       defaults, own};
  if (const auto sizes = arguments.get(kSizes))
    std::ranges::transform(split_at_commas(*sizes), std::back_inserter(request.sizes), parse_shape);
  for (const Option* option : space_options()) {
    if (arguments.has(*option)) request.options[option->keyword()] = arguments.texts(*option);
  }
  return request;
}

SpacePlan plan_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  const std::vector<Measure> own = load_own_measures(arguments);
  return plan_space(request_of(arguments, own, defaults), context_of(arguments));
}

void require_legal_shape(const Arguments& arguments, Shape shape) {
  if (!needs_squares(arguments) || shape.rows() == shape.cols()) return;
  throw input_error("the boards of {} are square, and {} is not; leave out --problem",
                    problem_of(arguments).name, to_string(shape));
}

ProblemWriter writer_of(const Arguments& arguments, const Space& space) {
  ProblemWriter writer(problem_of(arguments));
  for (const Part& part : parts_of(space)) {
    if (part.has_holes) writer.require_holes();
    require_legal_shape(arguments, part.shape);
  }
  return writer;
}

namespace {

void put_shard_in_name(Arguments& arguments, const Typed<std::string>& option,
                       const std::optional<Shard>& shard) {
  constexpr std::string_view kMark = "{shard}";
  std::string path = arguments.get(option).value_or("-");
  if (path.empty()) throw input_error("{} needs the name of a file", option.name);
  if (path.find(kMark) == std::string::npos) {
    if (path == "-" || !shard || shard->count == 1 || arguments.get(kShard) != "auto") return;
    throw input_error("all {} shards would write {}; put {} in the name", shard->count, path,
                      kMark);
  }
  if (!shard) throw input_error("{} in {} needs --shard", kMark, option.name);
  for (std::size_t at = 0; (at = path.find(kMark, at)) != std::string::npos;) {
    path.replace(at, kMark.size(), std::to_string(shard->index));
  }
  arguments.set(option, {path});
}

// A launcher numbers its tasks from 0, even those that were submitted again after a larger job.
void refuse_to_replace_other_shard(const std::string& output, Shard shard) {
  const std::optional<Shard> stored = shard_in_file(output);
  if (stored.value_or(shard) == shard) return;
  throw InputError(
      fmt::format("{0} holds shard {1}, and --shard auto would replace it with {2}; to repeat "
                  "shards of that split, "
                  "write --shard K/{3}, or in a Slurm array from 0 --shard "
                  "$SLURM_ARRAY_TASK_ID/{3}; for a new split, name other files",
                  output, to_string(*stored), to_string(shard), stored->count));
}

}  // namespace

JobOptions job_options_of(Arguments& arguments) {
  std::optional<Shard> shard;
  if (const auto typed = arguments.get(kShard)) shard = parse_shard(*typed);
  for (const auto* option : {&kOutput, &kCheckpoint, &kSave}) {
    if (arguments.takes(*option)) put_shard_in_name(arguments, *option, shard);
  }
  arguments.require_outputs_apart();
  if (arguments.get(kShard) == "auto")
    refuse_to_replace_other_shard(output_of(arguments), shard.value());
  return {shard, std::optional<Checkpoint>(arguments.get(kCheckpoint))};
}

}  // namespace firenet::cli
