#include "commands/sweep/sweep.hpp"

#include "base/text/numbers.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/suites.hpp"
#include "commands/sweep/suite.hpp"

namespace firenet::cli {
namespace {

const Option kFailFast = flag("--fail-fast", "Stop as soon as a mismatch is found");

// Writes a board for --save, if that is given.
class BoardSaver {
 public:
  BoardSaver(const Arguments& arguments, const Space& space) {
    open_saved_file(arguments, file_);
    if (file_) writer_ = writer_of(arguments, space);
  }

  void save(const std::optional<Board>& board) {
    if (!file_ || !board) return;
    std::string text = writer_.opening(1);
    writer_.append(*board, text);
    print(*file_, text + writer_.closing());
  }

 private:
  std::optional<OutputFile> file_;
  ProblemWriter writer_;
};

// Saves the board that a plug-in crashed on, or else the smallest that a solver got wrong.
void run_and_save(Sweep& sweep, Context context, BoardSaver& saver) {
  context.remarks = [](const Remark& mismatch) {
    defer_interrupts();  // From now on there is a count to print first.
    remark(mismatch);
  };
  const SweepJob& job = sweep.job();
  try {
    sweep.run(context);
    saver.save(job.smallest_counterexample());
  } catch (const PluginFailure& failure) {
    saver.save(*failure.board);
    throw;
  } catch (const Stopped&) {
    if (!job.ok())
      remark(note("found {} in {}", counted(job.mismatches(), "mismatch", "mismatches"),
                  job.coverage()));
    throw;
  }
}

// A plug-in that fails ends the sweep, but the lines so far are still reported.
ExitCode sweep_suite(const Arguments& arguments, SweepRequest request, OutputFile& output) {
  std::vector<ChosenSolver> tested = request.files;
  std::ranges::copy(request.named, std::back_inserter(tested));
  SweepSuite suite(arguments.get(kSuite).value(), tested);
  visit_suite(arguments, SuiteUse::sweep, parts_of(request.space).back().shape,
              [&](const bench::Point& point, const Space& space) { suite.add(point.line, space); });
  request.space = suite.space();
  request.is_suite = true;
  BoardSaver saver(arguments, request.space);
  Sweep sweep(request, context_of(arguments));
  std::string failure;
  try {
    run_and_save(sweep, context_of(arguments), saver);
  } catch (const PluginFailure& crash) {
    failure = with_its_board(crash).spelled(kFlags);
    // Rows have no place for it.
    if (is_row_format(format_of(arguments))) remark({"firenet: " + with_its_board(crash)});
    sweep.shrink_counterexamples(progress_bar());
  }
  const SuiteReport report{suite, sweep.job(), failure};
  if (report.ok()) suite.require_boards(report.job);
  print_report(output, report, format_of(arguments));
  return report.ok() ? kSuccess : kCheckFailed;
}

ExitCode sweep_and_print(Arguments arguments) {
  // On one thread, the sanitizers report one fault, and the first.
  if (arguments.has(kDebug) && !arguments.has(kThreads)) arguments.set(kThreads, {"1"});
  arguments.exclude(kSuite, space_flags() + Options{&kCheckpoint, &kShard});
  const Context context = context_of(arguments);
  const JobOptions options = job_options_of(arguments);
  const SolverFiles files(arguments);
  const SpaceDefaults defaults{files.table ? std::vector{files.table->shape()}
                                           : shapes_up_to(Shape(4, 4))};

  OutputFile output(output_of(arguments));
  const SweepRequest request{
      .space = space_of_job(plan_of(arguments, defaults), options, context),
      .named = named_solvers(arguments, files),
      .files = files.solvers(),
      .adds = arguments.has(kPlugin) ? SweepRequest::Adds::reference : SweepRequest::Adds::defaults,
      .options = options,
      .fails_fast = arguments.has(kFailFast)};
  if (arguments.has(kSuite)) return sweep_suite(arguments, request, output);

  BoardSaver saver(arguments, request.space);
  const SweepJob job = run_resumably(options, [&] {
    Sweep sweep(request, context);
    run_and_save(sweep, context, saver);
    return sweep.job();
  });
  print_report(output, job, format_of(arguments));
  if (job.ok() && arguments.has(kPlugin) && !has_space(arguments) && !options.shard) {
    remark(
        note("many wrong solvers are right on such small boards; 'firenet sweep --suite thorough' "
             "with the same <plugin> tries larger ones of every kind"));
  }
  return job.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Give boards to several solvers and compare their answers; by default, 4 --up-to",
      .options = space_flags() + problem_options() + Options{&kSuite, &kSolvers} + kPluginOptions +
                 Options{&kDebug, &kTable, &kSave, &kFailFast} + kJobOptions,
      .formats = {"text", "json", "csv", "md", "tex"},
      .examples = {"firenet sweep --suite thorough --solvers matching",
                   "firenet sweep 5 --solvers automaton,bitsliced",
                   "firenet sweep 70x130 --sample 20 --density 0-0.6 --hole-density 0.2",
                   "firenet sweep 4 --shard 0/2 -o 'part-{shard}.json'"},
      .run = sweep_and_print,
      .json_if = &kShard,
      .instead_of_program =
          "sweep runs no program; 'firenet judge -- COMMAND' does, and --plugin FILE sweeps a "
          "function"};
}

}  // namespace firenet::cli
