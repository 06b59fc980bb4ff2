#include "cli/job_options.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "engine/job/merge.hpp"

namespace firenet::cli {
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
  return {threads_of(arguments), shard, std::optional<Checkpoint>(arguments.get(kCheckpoint))};
}

}  // namespace firenet::cli
