#include "commands/survey/survey.hpp"

#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"

namespace firenet::cli {
namespace {

const auto kBy = text({"--by", "M,M", "Count the boards for each value of these measures"});
const auto kMax = text(
    {"--max", "M", "Give the largest value of this measure, and count the boards that reach it"});
const auto kMin = text({"--min", "M", "The same for the smallest"});
const auto kMean = text({"--mean", "M,M", "Give the means of these measures in each row"});

SurveyQuestion names_of(const Arguments& arguments, const std::vector<Measure>& own) {
  SurveyQuestion names{.max = arguments.get(kMax), .min = arguments.get(kMin)};
  if (const auto by = arguments.get(kBy)) names.by = measure_names(*by, own);
  if (measure_names(names.max.value_or(names.min.value_or("")), own).size() > 1)
    throw InputError("a survey seeks one extreme; put the other measures in --by");
  return names;
}

ExitCode survey_and_print(Arguments arguments) {
  if (const std::string format = format_of(arguments);
      arguments.has(kShard) && (format == "csv" || format == "svg")) {
    throw input_error(
        "a shard has only some of the counts, which the {} format cannot say; write the shards as "
        "JSON, and give them to 'firenet merge --format {}'",
        format, format);
  }
  const Context context = context_of(arguments);
  const JobOptions options = job_options_of(arguments);
  const std::vector<Measure> own = load_own_measures(
      arguments, {&kBy, &kMax, &kMin, &kMean, &space_flag("where")}, arguments.texts(kPlugin));
  const Question question =
      question_of(names_of(arguments, own), own,
                  arguments.has(kMean) ? measure_names(arguments.get(kMean).value(), own)
                                       : std::vector<std::string>());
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
          .options = space_flags() + problem_options() + Options{&kBy, &kMax, &kMin, &kMean} +
                     kPluginOptions + kJobOptions,
          .formats = {"text", "csv", "json", "svg"},
          .examples = {"firenet survey 10 --family polyominoes --unique --by answer,guards",
                       "firenet survey 7 --family permutations --max complete-placements",
                       "firenet survey 4 --by walls --max best-placements -o best.svg",
                       "firenet survey 4 --by walls --mean answer,guards -o means.svg"},
          .run = survey_and_print,
          .json_if = &kShard};
}

}  // namespace firenet::cli
