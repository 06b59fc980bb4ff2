#include "engine/job/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "base/text/printable.hpp"
#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "commands/survey/survey.hpp"
#include "commands/sweep/sweep.hpp"

namespace firenet::cli {
namespace {

const Option kReports = {.name = "FILE",
                         .value = "",
                         .help = "The JSON report of each shard, in any order",
                         .role = Role::input_file,
                         .repeats = true,
                         .required = true};

std::unique_ptr<Job> empty_job(const std::string& kind) {
  if (kind == "sweep") return std::make_unique<SweepJob>();
  if (kind == "survey") return std::make_unique<SurveyJob>();
  throw input_error("this firenet knows no job called {}; upgrade firenet", kind);
}

// merge has no code at hand, so its reader must see which code the shards were made with.
void name_code(const Job& job, bool is_in_report, OutputFile& output) {
  for (const auto& [name, fingerprint] : job.users_code()) {
    const auto origin = job.origins.find(name);
    const std::string code = printable(
        fmt::format("{}, with the fingerprint {}",
                    origin != job.origins.end() ? origin->second : name, fingerprint.text()));
    if (is_in_report) output.write("The shards ran " + code + ".\n");
    if (!is_in_report) remark(note("the shards ran {}", code));
  }
  if (!is_in_report && !job.unconfirmed.empty())
    remark(warning("the shards are merged{}", job.caveat()));
}

ExitCode run_merge(const Arguments& arguments) {
  OutputFile output(output_of(arguments));
  const auto merged = merge_reports(arguments.texts(kReports), empty_job);
  require_boards(*merged);
  name_code(*merged, format_of(arguments) == "text" && merged->identity.kind == "sweep", output);
  if (const auto* survey = dynamic_cast<const SurveyJob*>(merged.get())) {
    print_report(output, *survey, format_of(arguments));
    return kSuccess;
  }
  if (format_of(arguments) == "svg")
    throw InputError("a sweep has no chart; --format takes text, json, csv, md or tex for it");
  const auto& job = dynamic_cast<const SweepJob&>(*merged);
  if (const auto partial = job.partial_solvers(); !partial.empty()) {
    remark(
        note("only some shards ran {}; each had its own reference, and the report gives the boards "
             "that each solver saw",
             fmt::join(partial, ", ")));
  }
  print_report(output, job, format_of(arguments));
  return job.ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the reports of the shards of a sweep or a survey",
          .options = {&kReports, &kOutput},
          .formats = {"text", "json", "csv", "md", "tex", "svg"},
          .examples = {"for k in 0 1; do firenet sweep 4 --shard $k/2 -o part-$k.json; done",
                       "firenet merge part-0.json part-1.json"},
          .run = run_merge};
}

}  // namespace firenet::cli
