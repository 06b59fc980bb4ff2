#include "commands/survey/survey.hpp"

#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"

namespace firenet::cli {
namespace {

ExitCode survey_and_print(Arguments arguments) {
  if (const std::string format = format_of(arguments);
      arguments.has(kShard) && format != "text" && format != "json") {
    throw input_error(
        "a shard has only some of the counts, which the {} format cannot say; write the shards as "
        "JSON, and give them to 'firenet merge --format {}'",
        format, format);
  }
  const Context context = context_of(arguments);
  const JobOptions options = job_options_of(arguments);
  const std::vector<Measure> own = load_own_measures(arguments, arguments.texts(kPlugin));
  const Question question = question_of(arguments, own);
  if (format_of(arguments) == "svg") require_chart(question);

  OutputFile output(output_of(arguments));
  const SurveyRequest request{
      space_of_job(plan_space(request_of(arguments, own), context), options, context), question,
      options};
  const SurveyJob job = run_resumably(options, [&] { return run_survey(request, context); });
  require_boards(job);
  print_report(output, job, format_of(arguments));
  return kSuccess;
}

}  // namespace

Command survey_command() {
  return {.name = "survey",
          .summary = "Count boards by their measures, and find the extremes",
          .options =
              space_flags() + problem_options() + survey_options() + kPluginOptions + kJobOptions,
          .formats = {"text", "csv", "md", "tex", "json", "svg"},
          .examples = {"firenet survey 10 --family polyominoes --unique --by answer,guards",
                       "firenet survey 7 --family permutations --max complete-placements",
                       "firenet survey 4 --by walls --max best-placements -o best.svg",
                       "firenet survey 4 --by walls --mean answer,guards -o means.svg"},
          .run = survey_and_print,
          .json_if = &kShard};
}

}  // namespace firenet::cli
