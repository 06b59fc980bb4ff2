#include "sweep/merge.hpp"

#include "cli/command.hpp"
#include "cli/report.hpp"

namespace firenet::cli {
namespace {

ExitCode run(const Arguments& arguments) {
  OutputFile output(arguments.output());
  const Report report = merge_reports(arguments.all("FILE"));
  print_report(output, report, arguments.format());
  return report.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the reports of a sweep's shards",
          .operands = {{.name = "FILE",
                        .help = "The JSON report of each shard, in any order",
                        .required = true,
                        .repeats = true}},
          .options = {kOutputOption},
          .formats = {"text", "json", "csv"},
          .examples = {"for k in 0 1; do firenet sweep 4 --shard $k/2 -o part-$k.json; done",
                       "firenet merge part-0.json part-1.json"},
          .run = run};
}

}  // namespace firenet::cli
