#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/signals.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "sweep/job.hpp"

namespace firenet::cli {
namespace {

const auto kCheckpoint =
    text({"--checkpoint", "FILE", "Save progress in FILE, and resume from it", Role::output_file});
const auto kShard =
    text({"--shard", "K/N|auto", "Sweep part K of N, from 0, as JSON; {shard} in a name is K"});

// Puts the shard's number in place of each {shard} in the value of a file option.
void number_file(Arguments& arguments, const Typed<std::string>& option,
                 const std::optional<Shard>& shard) {
  constexpr std::string_view kMark = "{shard}";
  std::string path = arguments.get(option).value_or("-");
  if (path.empty()) throw InputError(fmt::format("{} needs the name of a file", option.name));
  if (path.find(kMark) == std::string::npos) {
    if (path == "-" || !shard || shard->count == 1 || arguments.get(kShard) != "auto") return;
    throw InputError(
        fmt::format("all {} shards would write {}; put {} in the name", shard->count, path, kMark));
  }
  if (!shard) throw InputError(fmt::format("{} in {} needs --shard", kMark, option.name));
  for (std::size_t at = 0; (at = path.find(kMark, at)) != std::string::npos;) {
    path.replace(at, kMark.size(), std::to_string(shard->index));
  }
  arguments.set(option, {path});
}

void run_with_progress(SweepJob& job, const std::optional<std::string>& checkpoint) {
  if (checkpoint) defer_interrupts();
  try {
    job.run(progress_bar());
  } catch (const Stopped&) {
    remark(fmt::format("note: saved {}; the same command resumes", checkpoint.value_or("")));
    throw;
  }
}

ExitCode run_sweep(Arguments arguments) {
  std::optional<Shard> shard;
  if (const auto typed = arguments.get(kShard)) shard = parse_shard(*typed);
  for (const auto* option : {&kOutput, &kCheckpoint}) number_file(arguments, *option, shard);
  arguments.require_files_apart();

  const SolverFiles files(arguments, threads_of(arguments));
  const SpaceDefaults defaults{files.table ? std::vector{files.table->shape()}
                                           : shapes_up_to(Shape(4, 4))};

  OutputFile output(output_of(arguments));
  SweepJob job({.space = space_of(arguments, defaults),
                .named = named_solvers(arguments, files),
                .guests = files.solvers(),
                .is_about_guests = arguments.has(kPlugin),
                .threads = threads_of(arguments),
                .shard = shard,
                .checkpoint = arguments.get(kCheckpoint)});
  for (const std::string& note : job.notes()) remark("note: " + note);
  run_with_progress(job, arguments.get(kCheckpoint));
  print_report(output, job.report(), format_of(arguments));
  if (job.report().ok()) return kSuccess;
  if (arguments.get(kShard) != "auto") return kCheckFailed;
  // A launcher kills the other shards if one fails.
  remark(fmt::format("note: shard {} found a mismatch; 'firenet merge' gives the verdict",
                     to_string(*shard)));
  return kSuccess;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Give boards to several solvers and compare their answers; by default, 4 --up-to",
      .options = space_options() + problem_options() + Options{&kSolvers} + kSolverFileOptions +
                 Options{&kCheckpoint, &kShard, &kThreads, &kOutput},
      .formats = {"text", "json", "csv"},
      .examples = {"firenet sweep 5 --solvers automaton,bitsliced",
                   "firenet sweep 70x130 --sample 20 --density 0-0.6 --hole-density 0.2",
                   "firenet sweep 4 --shard 0/2 -o 'part-{shard}.json'"},
      .run = run_sweep,
      .json_if = &kShard,
      .instead_of_program =
          "sweep runs no program; 'firenet judge -- COMMAND' does, and --plugin FILE sweeps a "
          "function"};
}

}  // namespace firenet::cli
