#include "sweep/merge.hpp"

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const Option kReports = {.name = "FILE",
                         .value = "",
                         .help = "The JSON report of each shard, in any order",
                         .role = Role::input_file,
                         .repeats = true,
                         .required = true};

ExitCode run_merge(const Arguments& arguments) {
  OutputFile output(output_of(arguments));
  const Report report = merge_reports(arguments.texts(kReports), remark);
  print_report(output, report, format_of(arguments));
  return report.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the reports of a sweep's shards",
          .options = {&kReports, &kOutput},
          .formats = {"text", "json", "csv"},
          .examples = {"for k in 0 1; do firenet sweep 4 --shard $k/2 -o part-$k.json; done",
                       "firenet merge part-0.json part-1.json"},
          .run = run_merge};
}

}  // namespace firenet::cli
