#include "engine/job/shard.hpp"

#include <cstdlib>
#include <fstream>
#include <optional>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"

namespace firenet {
namespace {

std::optional<std::uint64_t> variable(const char* name, std::uint64_t min = 0) {
  const char* text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  return parse_integer(text, name, min, Shard::kMaxCount);
}

// A batch script that was submitted from within a Slurm step has that step's variables, though it
// is one process. The slurmstepd that started it says so in its title, such as "slurmstepd:
// [4.batch]". A container hides that process, but Slurm has then still set the job's own tasks per
// node.
bool has_inherited_step() {
  const char* task = std::getenv("SLURM_TASK_PID");
  std::ifstream status(fmt::format("/proc/{}/status", task != nullptr ? task : "none"));
  std::string word;
  while (status >> word && word != "PPid:") continue;
  std::string title;
  if (status >> word) std::getline(std::ifstream("/proc/" + word + "/cmdline"), title);
  if (title.starts_with("slurmstepd")) return title.find(".batch") != std::string::npos;
  const char* of_job = std::getenv("SLURM_TASKS_PER_NODE");
  const char* of_step = std::getenv("SLURM_STEP_TASKS_PER_NODE");
  return of_job != nullptr && of_step != nullptr && std::string_view(of_job) != of_step;
}

// The launcher nearest to the process comes first, since mpirun may itself run inside a Slurm step.
// SLURM_NTASKS will not do: a batch script has it too, and is one process.
std::optional<Shard> launcher_rank() {
  for (const auto& [rank_name, size_name] :
       {std::pair{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        std::pair{"PMI_RANK", "PMI_SIZE"}, std::pair{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}) {
    const auto rank = variable(rank_name);
    const auto size = variable(size_name, 1);
    if (!rank || !size) continue;
    const bool may_be_of_step = !std::string_view(rank_name).starts_with("OMPI") &&
                                size == variable("SLURM_STEP_NUM_TASKS");
    if (may_be_of_step && has_inherited_step()) continue;
    if (*rank >= *size)
      throw input_error("{} is {}, but {} is {}", rank_name, *rank, size_name, *size);
    return Shard{*rank, *size};
  }
  return std::nullopt;
}

std::optional<Shard> array_rank() {
  const auto id = variable("SLURM_ARRAY_TASK_ID");
  if (!id) return std::nullopt;
  const std::uint64_t min = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const std::uint64_t step = variable("SLURM_ARRAY_TASK_STEP", 1).value_or(1);
  const std::uint64_t count = variable("SLURM_ARRAY_TASK_COUNT", 1).value_or(0);
  const std::uint64_t last = min + (count - 1) * step;
  if (count == 0 || variable("SLURM_ARRAY_TASK_MAX").value_or(last) != last || *id < min ||
      *id > last || (*id - min) % step != 0) {
    throw input_error(
        "<shard='auto'> needs a Slurm array that is one even range, such as 0-15; for any other, "
        "write <shard=$SLURM_ARRAY_TASK_ID/N>");
  }
  return Shard{(*id - min) / step, count};
}

// Each task of an array may launch several processes, which then split its part.
Shard shard_from_environment() {
  const auto in_array = array_rank();
  const auto in_launcher = launcher_rank();
  if (!in_array && !in_launcher) {
    throw input_error(
        "<shard='auto'> found no rank from Open MPI, MPICH or Slurm; start firenet with mpirun, "
        "srun or sbatch --array, or write <shard=K/N>");
  }
  const Shard outer = in_array.value_or(Shard());
  const Shard inner = in_launcher.value_or(Shard());
  if (outer.count * inner.count > Shard::kMaxCount)
    throw limit_error("a job has at most {} shards", Shard::kMaxCount);
  return {outer.index * inner.count + inner.index, outer.count * inner.count};
}

}  // namespace

Range Shard::range_of(std::uint64_t size) const {
  const auto start = [&](std::uint64_t k) { return size / count * k + size % count * k / count; };
  return {start(index), start(index + 1)};
}

std::string to_string(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

Shard parse_shard(std::string_view text) {
  if (text == "auto") return shard_from_environment();
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw input_error("<shard> must be K/N, such as 0/4, or auto, not '{}'", text);
  const std::uint64_t count =
      parse_integer(text.substr(slash + 1), message("N in <shard=K/N>"), 1, Shard::kMaxCount);
  return {parse_integer(text.substr(0, slash), message("K in <shard=K/N>"), 0, count - 1), count};
}

}  // namespace firenet
