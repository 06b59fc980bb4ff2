#include "commands/sweep/sweep.hpp"

#include "base/text/numbers.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"

namespace firenet::cli {
namespace {

const Option kFailFast = flag("--fail-fast", "Stop as soon as a mismatch is found");

// With --save, also writes the board that a plug-in crashed on, or the smallest that a solver got
// wrong.
SweepJob sweep_and_save(const SweepRequest& request, const Arguments& arguments) {
  std::optional<OutputFile> saved;
  open_saved_file(arguments, saved);
  const ProblemWriter writer = saved ? writer_of(arguments, request.space) : ProblemWriter();
  const auto save = [&](const Board& board) {
    std::string text = writer.opening(1);
    writer.append(board, text);
    if (saved) print(*saved, text + writer.closing());
  };
  Context context = context_of(arguments);
  Sweep sweep(request, context);
  context.remarks = [](const Remark& mismatch) {
    defer_interrupts();  // From now on there is a count to print first.
    remark(mismatch);
  };
  try {
    sweep.run(context);
    if (const auto board = sweep.job().smallest_counterexample()) save(*board);
    return sweep.job();
  } catch (const PluginFailure& failure) {
    save(*failure.board);
    throw;
  } catch (const Stopped&) {
    const SweepJob& job = sweep.job();
    if (!job.ok())
      remark(note("found {} in {}", counted(job.mismatches(), "mismatch", "mismatches"),
                  job.coverage()));
    throw;
  }
}

ExitCode sweep_and_print(Arguments arguments) {
  // On one thread, the sanitizers report one fault, and the first.
  if (arguments.has(kDebug) && !arguments.has(kThreads)) arguments.set(kThreads, {"1"});
  const JobOptions options = job_options_of(arguments);
  const SolverFiles files(arguments);
  const SpaceDefaults defaults{files.table ? std::vector{files.table->shape()}
                                           : shapes_up_to(Shape(4, 4))};

  OutputFile output(output_of(arguments));
  const SweepRequest request{
      .space = space_of_job(plan_of(arguments, defaults), options, context_of(arguments)),
      .named = named_solvers(arguments, files),
      .files = files.solvers(),
      .adds = arguments.has(kPlugin) ? SweepRequest::Adds::reference : SweepRequest::Adds::defaults,
      .options = options,
      .fails_fast = arguments.has(kFailFast)};
  const SweepJob job = run_resumably(options, [&] { return sweep_and_save(request, arguments); });
  print_report(output, job, format_of(arguments));
  return job.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Give boards to several solvers and compare their answers; by default, 4 --up-to",
      .options = space_flags() + problem_options() + Options{&kSolvers} + kPluginOptions +
                 Options{&kDebug, &kTable, &kSave, &kFailFast} + kJobOptions,
      .formats = {"text", "json", "csv"},
      .examples = {"firenet sweep 5 --solvers automaton,bitsliced",
                   "firenet sweep 70x130 --sample 20 --density 0-0.6 --hole-density 0.2",
                   "firenet sweep 4 --shard 0/2 -o 'part-{shard}.json'"},
      .run = sweep_and_print,
      .json_if = &kShard,
      .instead_of_program =
          "sweep runs no program; 'firenet judge -- COMMAND' does, and --plugin FILE sweeps a "
          "function"};
}

}  // namespace firenet::cli
