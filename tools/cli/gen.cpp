#include "commands/gen/gen.hpp"

#include <firenet/error.hpp>

#include "base/text/numbers.hpp"
#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "commands/gen/test_files.hpp"

namespace firenet::cli {
namespace {

const Option kCount = flag("--count", "Print only how many boards there are");
const auto kExpected =
    text({"--expected", "FILE", "Write the right output to FILE", Role::output_file});

const auto kTestFolder = text(
    {"--tests", "DIR", "Write them as inputs of the problem and their answers: 01.in, 01.ans..."});

void note_large_boards(const Problem& problem, int longest_side) {
  if (longest_side <= problem.largest_side) return;
  remark(note("the sides of {} go up to {}, and those of these boards up to {}", problem.name,
              problem.largest_side, longest_side));
}

// A filter may keep fewer boards than were asked for, and an input of none is just a 0.
void note_few_boards(const SpacePlan& plan, std::uint64_t boards) {
  const std::optional<std::uint64_t>& limit = plan.selection.limit;
  if (boards > 0 && boards >= limit.value_or(0)) return;
  remark(note("found {}{}", counted(boards, "board"),
              limit ? message(", fewer than <limit={}>", *limit) : ""));
}

void write_test_folder(const Arguments& arguments, const SpacePlan& plan, const Context& context) {
  const Space all = plan.space(context);
  if (skips_ranks(all)) require_at_most(all, 40, "gen");
  const Space space = without_skipped_ranks(all, context);
  const ProblemWriter writer = writer_of(arguments, space);
  const Problem& problem = writer.problem();
  const auto is_square = [](const Part& part) { return part.shape.rows() == part.shape.cols(); };
  if (problem.is_square && !std::ranges::all_of(parts_of(space), is_square))
    throw input_error("the boards of {} are square; give one side, or another --problem",
                      problem.name);
  int longest_side = 0;
  for (const Part& part : parts_of(space))
    longest_side = std::max(longest_side, part.shape.long_side());
  note_large_boards(problem, longest_side);
  if (space.size() > 0) note_few_boards(plan, space.size());
  write_tests(arguments.get(kTestFolder).value(), space, writer, progress_bar());
}

void write_input(const Arguments& arguments, const SpacePlan& plan, OutputFile& output,
                 const Context& context) {
  std::optional<OutputFile> expected;
  if (const auto path = arguments.get(kExpected)) expected.emplace(*path);
  const Selection& selection = plan.selection;
  // A search hands over its boards as it finds them, unless their number must come first.
  std::optional<Space> space;
  if (!may_search(selection) || problem_of(arguments).framing == Framing::count_first)
    space = plan.space(context);
  const ProblemWriter writer =
      space ? writer_of(arguments, *space) : ProblemWriter(problem_of(arguments));
  Generator generator(writer, output, expected ? &*expected : nullptr, context);
  if (space) {
    generator.write(*space);
  } else {
    if (selection.with_holes || selection.hole_density > 0) writer.require_holes();
    select(plan.sizes, selection, context,
           {[&](const Batch& found) {
              require_legal_shape(arguments, found.shape());
              generator.write(found);
            },
            [&](const Part& part) {
              require_legal_shape(arguments, part.shape);
              generator.write(joined({part}, ""));
            }});
  }
  const std::uint64_t boards = generator.finish();
  // The answers are in place before a reader of the boards sees their end.
  if (expected) expected->commit();
  note_few_boards(plan, boards);
  const Problem& problem = writer.problem();
  if (arguments.has(kProblem)) note_large_boards(problem, generator.longest_side());
  if (const auto most = problem.most_boards(); boards > most.value_or(boards)) {
    remark(note("these are {}, and an input of {} has at most {}; --limit {} keeps to that",
                counted(boards, "board"), problem.name, *most, *most));
  }
}

ExitCode run_gen(const Arguments& arguments) {
  arguments.exclude(kCount, {&kExpected});
  arguments.exclude(kTestFolder, {&kCount, &kExpected, &kOutput});
  for (const Option* option : Options{&kCount, &kExpected, &kTestFolder}) {
    if (arguments.has(*option) && format_of(arguments) == "svg")
      throw InputError(option->name + " does not combine with --format svg");
  }
  if (arguments.get(kExpected) == "-" && output_of(arguments) == "-") {
    throw InputError("--expected - needs -o FILE for the boards");
  }
  const Context context = context_of(arguments);
  const Option& where = space_option("where");
  const std::vector<Measure> own = load_own_measures(arguments);
  const bool asks_for_guards = std::ranges::any_of(
      arguments.texts(where), [](const std::string& text) { return text.starts_with("guards="); });
  Sheet sheet = sheet_of(arguments, own, asks_for_guards ? "guards" : "answer");
  OutputFile output(output_of(arguments));
  const SpacePlan plan = plan_space(request_of(arguments, own), context);
  if (arguments.has(kTestFolder)) {
    write_test_folder(arguments, plan, context);
  } else if (format_of(arguments) == "svg") {
    note_few_boards(plan, sheet.add(plan.space(context), context));
    output.write(sheet.to_svg());
  } else if (arguments.has(kCount)) {
    output.write(count_boards(plan, context).get_str() + '\n');
  } else {
    write_input(arguments, plan, output, context);
  }
  print(output, "");
  return kSuccess;
}

}  // namespace

Command gen_command() {
  return {.name = "gen",
          .summary = "Write boards as an input file, or draw them",
          .options = space_flags() + problem_options() +
                     Options{&kCount, &kExpected, &kTestFolder, &kCaption, &kPlain, &kPluginSeconds,
                             &kPluginMemory, &kThreads, &kOutput},
          .formats = {"text", "svg"},
          .examples = {"firenet gen 4 --up-to --squares -o all.in --expected all.out",
                       "firenet gen 10,50 --family spiral --problem poj2226 --tests worst",
                       "firenet gen 100 --sample 3 --density 0.2 | firenet solve",
                       "firenet gen 5 --family polyominoes --unique --plain -o five.svg"},
          .run = run_gen,
          .svg_if = {&kCaption, &kPlain}};
}

}  // namespace firenet::cli
