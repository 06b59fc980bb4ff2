#include "judge/judge.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/signals.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "formats/read/read_file.hpp"

namespace firenet::cli {
namespace {

const auto kBatch =
    integer({"--batch", "N", "Give one run at most N boards (default: 4096)"}, 1, UINT32_MAX);
const auto kTimeLimit =
    decimal({"--time-limit", "S", "Seconds of wall-clock time a run (default: 2)"}, 0.001, 86'400);
const auto kMemoryLimit =
    integer({"--memory-limit", "MIB", "Resident memory a run (default: 512)"}, 1, 1 << 30);
const auto kSave =
    text({"--save", "FILE", "Write the counterexample as an input file", Role::output_file});

ExitCode run_judge(const Arguments& arguments) {
  const JudgeOptions options{threads_of(arguments), arguments.get(kBatch)};
  const Program program(
      arguments.texts(kProgram),
      {arguments.get(kTimeLimit).value_or(2), arguments.get(kMemoryLimit).value_or(512) << 20});
  const Space asked = space_of(arguments, {shapes_up_to(Shape(4, 4)), true});
  require_at_most(asked, 32, "the judge");
  const Space boards = smallest_first(asked);
  OutputFile output(output_of(arguments));
  std::optional<OutputFile> saved;
  if (const auto path = arguments.get(kSave)) saved.emplace(*path);

  defer_interrupts();
  ProgressBar bar("boards");
  const Progress draw = bar.start("judging");
  const Judgement judgement = judge(program, boards, options, [&](double done, double total) {
    check_interrupt();
    draw(done, total);
  });
  bar.wipe();
  output.write(format_of(arguments) == "json" ? to_json(judgement) : to_text(judgement));
  output.commit();
  if (saved && !judgement.failures.empty()) {
    saved->write(to_input(judgement.failures[0].cases));
    saved->commit();
  }
  return judgement.verdict() == Verdict::accepted ? kSuccess : kCheckFailed;
}

}  // namespace

Command judge_command() {
  return {.name = "judge",
          .summary = "Find the smallest board that breaks a program, with no sandbox",
          .options =
              space_options() + problem_options() +
              Options{&kProgram, &kBatch, &kTimeLimit, &kMemoryLimit, &kSave, &kThreads, &kOutput},
          .formats = {"text", "json"},
          .examples = {"firenet judge -- firenet solve",
                       "firenet judge --save bad.in -- firenet solve --solver greedy"},
          .run = run_judge};
}

}  // namespace firenet::cli
