#include "commands/grade/grade.hpp"

#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "cli/judge_options.hpp"
#include "cli/terminal.hpp"
#include "commands/gen/test_files.hpp"

namespace firenet::cli {
namespace {

const Option kPaths = {
    .name = "PATH",
    .value = "",
    .help = "A program, a C, C++, Python, Java or Rust file, or a folder of them",
    .role = Role::input_file,
    .repeats = true};
const auto kTests = text({"--tests", "DIR", "Write a few tests that fail every rejected program"});
const Option kAllowRead = {.name = "--allow-read",
                           .value = "PATH",
                           .help = "Let the programs read this file or folder too; may be repeated",
                           .repeats = true};
const Option kNoSandbox = flag("--no-sandbox", "Build and run the programs with all your rights");

// The first operand is taken for SIZE, and is a path unless it reads as a shape and others follow.
void move_first_operand_if_path(Arguments& arguments) {
  std::vector<std::string> paths = arguments.texts(kPaths);
  if (!arguments.has(kSizes)) throw InputError("PATH is missing; see 'firenet grade --help'");
  const std::string first = arguments.texts(kSizes)[0];
  if (!paths.empty() && first.find_first_not_of("0123456789xX,") == std::string::npos &&
      std::isdigit(first[0]) != 0) {
    if (!std::filesystem::exists(first)) return;
    throw InputError(fmt::format(
        "{0} could be a shape or a path; write ./{0} for the path, or 0{0} for the shape", first));
  }
  paths.insert(paths.begin(), first);
  arguments.set(kPaths, paths);
  arguments.set(kSizes, {});
}

// Also prints each fault of the machine, such as a missing compiler, once.
ExitCode exit_code_of(const Grading& grading) {
  std::set<std::string> faults;
  for (const Submission& one : grading.submissions) {
    if (one.verdict == Verdict::not_judged) faults.insert(one.error);
  }
  for (const std::string& fault : faults) remark({"firenet: " + fault});
  if (!faults.empty()) return kBadInput;
  const auto is_accepted = [](const Submission& one) { return one.verdict == Verdict::accepted; };
  return std::ranges::all_of(grading.submissions, is_accepted) ? kSuccess : kCheckFailed;
}

// An unpacked download often has the whole class in one more folder.
void note_single_team(const std::vector<Submission>& all) {
  if (all.size() < 2 || all[0].team.empty() ||
      std::ranges::count(all, all[0].team, &Submission::team) != std::ssize(all))
    return;
  remark(
      note("all programs are in {}, so they are one submission and see each other; if they are a "
           "class, grade {} itself",
           all[0].team, all[0].team));
}

ExitCode run_grade(Arguments arguments) {
  move_first_operand_if_path(arguments);
  arguments.exclude(kNoSandbox, {&kAllowRead});
  JudgeOptions options = judge_options_of(arguments);
  options.seconds_after_failure = 20;
  const RunLimits limits = run_limits_of(arguments);
  const Space space = judged_space_of(arguments);
  const ProblemWriter writer = judged_writer_of(arguments, space);
  Grading grading;
  grading.submissions = find_submissions(arguments.texts(kPaths), grading.passed_over);
  if (!arguments.has(kNoSandbox)) {
    give_sandboxes(grading.submissions, arguments.texts(kPaths), arguments.texts(kAllowRead),
                   progress_bar());
    note_single_team(grading.submissions);
  }
  if (!grading.passed_over.empty() &&
      (format_of(arguments) != "text" || output_of(arguments) != "-"))
    remark(note("passed over {}", fmt::join(grading.passed_over, ", ")));
  std::vector<std::string> files;
  for (const Submission& submission : grading.submissions) files.push_back(submission.path);
  arguments.set(kPaths, files);
  arguments.claim_inputs();
  const std::optional<std::string> folder = arguments.get(kTests);
  if (folder) prepare_test_folder(*folder);
  OutputFile output(output_of(arguments));

  defer_interrupts();
  Progress& progress = progress_bar();
  for (std::size_t i = 0; i < files.size() && !is_interrupted(); ++i) {
    progress.start({fmt::format("program {} of {}", i + 1, files.size()), "boards", space.size()});
    grade(grading.submissions[i], space, writer, limits, options, kFlags, progress);
  }
  const bool is_whole = until_stopped([&] {
    progress.check();
    if (!folder) return;
    grading.tests = choose_tests(grading.submissions, space, progress);
    reject_caught(grading.submissions, *grading.tests, progress);
    grading.test_folder = *folder;
    TestFolder tests(*folder);
    for (const Test& test : grading.tests->tests) tests.add(test.name, test.cases, writer);
    tests.commit();
  });
  if (!is_whole) remark(note("interrupted, so this report is partial"));
  print_report(output, grading, format_of(arguments));
  return exit_code_of(grading);
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .summary = "Compile and judge many programs, and write tests that catch the wrong ones",
      .options = judge_options() + Options{&kTests, &kAllowRead, &kNoSandbox, &kPaths},
      .formats = {"text", "json", "csv", "md", "tex"},
      .examples =
          {R"(printf '#!/bin/sh\nexec firenet solve --solver greedy\n' > ann && chmod +x ann && firenet grade ann --tests tests)"},
      .run = run_grade};
}

}  // namespace firenet::cli
