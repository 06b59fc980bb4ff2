
#include "commands/judge/judge.hpp"

#include "cli/judge_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

ExitCode run_judge(const Arguments& arguments) {
  JudgeOptions options = judge_options_of(arguments);
  options.first_failure = [](const std::string& failure) {
    remark(note("{}. Judging goes on; Ctrl-C or --first stops it", failure));
  };
  options.shares_folder = true;
  std::optional<OutputFile> saved;
  open_saved_file(arguments, saved);
  const Program program({arguments.texts(kProgram)}, run_limits_of(arguments));
  const Space space = judged_space_of(arguments);
  const ProblemWriter writer = judged_writer_of(arguments, space);
  const auto run = [&](std::span<const Case> cases, double seconds, const Progress& progress) {
    return run_on(program.with_seconds(seconds), cases, writer, progress);
  };
  const JudgedProgram judged{run, run_limits_of(arguments), writer};
  OutputFile output(output_of(arguments));
  defer_interrupts();
  progress_bar().start({"judging", "boards", space.size()});
  const Judgement judgement = judge(judged, space, options, progress_bar());
  print_report(output, judgement, format_of(arguments));
  if (saved && !judgement.failures.empty())
    print(*saved, to_input(judgement.counterexample().cases, judged.writer));
  return judgement.verdict() == Verdict::accepted ? kSuccess : kCheckFailed;
}

}  // namespace

Command judge_command() {
  return {
      .name = "judge",
      .summary = "Find the smallest board that breaks a program, with no sandbox",
      .options = judge_options() + Options{&kSave, &kProgram},
      .formats = {"text", "json"},
      .examples = {"firenet judge -- firenet solve",
                   "firenet judge --problem zoj1654 3 --up-to -- firenet solve --problem zoj1654",
                   "firenet judge --save bad.in -- firenet solve --solver greedy"},
      .run = run_judge};
}

}  // namespace firenet::cli
