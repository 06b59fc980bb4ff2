#include <firenet/error.hpp>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "generate/generate.hpp"

namespace firenet::cli {
namespace {

GenerateRequest request_of(const Arguments& arguments) {
  arguments.exclude("--sample", {"--unique", "--walls", "--answer"});
  arguments.exclude("--count", {"--expected"});
  arguments.require("--density", "--sample");
  GenerateRequest request{arguments.has("--squares") ? arguments.squares() : arguments.shapes()};
  request.filters = {arguments.has("--unique"), arguments.integer("--walls", 0, kMaxLayoutCells),
                     arguments.integer("--answer", 0, kMaxLayoutCells)};
  request.sample = arguments.sample();
  request.density = arguments.decimal("--density", 0, 1).value_or(kEvenDensity);
  return request;
}

ExitCode run(const Arguments& arguments) {
  const GenerateRequest request = request_of(arguments);
  arguments.require_apart("--output", "--expected");
  if (arguments.text("--expected") == "-" && arguments.output() == "-") {
    throw InputError("--expected - needs -o FILE for the boards");
  }
  OutputFile output(arguments.output());
  std::optional<OutputFile> expected;
  if (const auto path = arguments.text("--expected")) expected.emplace(*path);

  ProgressBar bar("boards", arguments.has("--count") || !output.is_direct());
  if (arguments.has("--count")) {
    output.write(count_boards(request, bar.start("counting")).get_str() + '\n');
  } else {
    write_boards(request, output, expected ? &*expected : nullptr, bar.start("writing"));
  }
  bar.wipe();
  // The answers are in place before a reader of the boards sees their end.
  if (expected) expected->commit();
  output.commit();
  return kSuccess;
}

}  // namespace

Command gen_command() {
  return {.name = "gen",
          .summary = "Write boards in the puzzle's format",
          .operands = {{.name = "SHAPE", .help = kShapeHelp, .required = true}},
          .options = {kUpToOption,
                      {"--squares", "", "Keep the square shapes"},
                      {"--unique", "", "Keep the lowest index of each symmetry class"},
                      {"--walls", "K", "Keep the layouts with K walls"},
                      {"--answer", "K", "Keep the layouts with the answer K"},
                      {"--count", "", "Print only how many boards there are"},
                      {"--sample", "N", "Take N random boards of each shape, of any size"},
                      kSeedOption,
                      {"--density", "P", "The sample's probability of a wall (default: 0.5)"},
                      {"--expected", "FILE", "Write the answers to FILE, one a line"},
                      kOutputOption},
          .examples = {"firenet gen 4 --up-to --squares -o all.in --expected all.out",
                       "firenet gen 100 --sample 3 --density 0.2 | firenet solve"},
          .run = run};
}

}  // namespace firenet::cli
