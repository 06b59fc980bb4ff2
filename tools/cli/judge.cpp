#include "judge/judge.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "read/read_file.hpp"

namespace firenet::cli {
namespace {

RunLimits limits_of(const Arguments& arguments) {
  RunLimits limits;
  limits.seconds = arguments.decimal("--time-limit", 0.001, 86'400).value_or(limits.seconds);
  if (const auto mib = arguments.integer("--memory-limit", 1, 1 << 30)) limits.bytes = *mib << 20;
  return limits;
}

Boards boards_to_judge(const Arguments& arguments) {
  arguments.exclude("--input", {"SHAPE", "--up-to", "--sample", "--seed"});
  const auto path = arguments.text("--input");
  if (!path) return boards_of(arguments.squares(), arguments.sample());
  std::vector<Board> list;
  for_each_board(*path, Symbols(), remark, [&](Board board) { list.push_back(std::move(board)); });
  if (list.empty()) throw InputError(fmt::format("{} holds no board", *path));
  return boards_of(std::move(list));
}

ExitCode run(const Arguments& arguments) {
  const JudgeOptions options{arguments.threads(), arguments.integer("--batch", 1, UINT32_MAX)};
  const Program program(arguments.all("COMMAND"), limits_of(arguments));
  const Boards boards = boards_to_judge(arguments);
  arguments.require_apart("--output", "--save");
  arguments.require_apart("--save", "--input");
  OutputFile output(arguments.output());
  std::optional<OutputFile> saved;
  if (const auto path = arguments.text("--save")) saved.emplace(*path);

  defer_interrupts();
  ProgressBar bar("boards");
  const Progress draw = bar.start("judging");
  const Judgement judgement = judge(program, boards, options, [&](double done, double total) {
    check_interrupt();
    draw(done, total);
  });
  bar.wipe();
  output.write(arguments.format() == "json" ? to_json(judgement) : to_text(judgement));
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
          .operands = {{"SHAPE", "The side of the square boards (default: 4 --up-to)"}},
          .options = {{"--up-to", "", "Take every square that fits in SHAPE"},
                      {"--input", "FILE", "Judge on the boards of FILE instead"},
                      {"--sample", "N", "Take N random boards of each shape"},
                      kSeedOption,
                      {"--batch", "N", "Give one run at most N boards (default: 4096)"},
                      {"--time-limit", "S", "Seconds of wall-clock time a run (default: 2)"},
                      {"--memory-limit", "MIB", "Resident memory a run (default: 512)"},
                      {"--save", "FILE", "Write the counterexample as an input file"},
                      kThreadsOption,
                      kOutputOption},
          .formats = {"text", "json"},
          .examples = {"firenet judge -- firenet solve",
                       "firenet judge --save bad.in -- firenet solve --solver greedy"},
          .run = run,
          .takes_program = true};
}

}  // namespace firenet::cli
