#include <algorithm>

#include "cli/job_options.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "survey/report.hpp"
#include "survey/run.hpp"

namespace firenet::cli {
namespace {

const auto kBy = text({"--by", "M,M", "Count the boards for each value of these measures"});
const auto kMax = text(
    {"--max", "M", "Give the largest value of this measure, and count the boards that reach it"});
const auto kMin = text({"--min", "M", "The same for the smallest"});

SurveyQuestion names_of(const Arguments& arguments) {
  const std::vector<std::string> plugins = plugin_names(arguments.texts(kPlugin));
  SurveyQuestion names{.max = arguments.get(kMax), .min = arguments.get(kMin)};
  if (const auto by = arguments.get(kBy)) names.by = split_at_commas(*by, plugins);
  if (split_at_commas(names.max.value_or(names.min.value_or("")), plugins).size() > 1)
    throw InputError("a survey seeks one extreme; put the other measures in --by");
  return names;
}

// A plug-in's name heads a column.
void require_free_columns(const Arguments& arguments) {
  for (std::size_t i = 0; const std::string& name : plugin_names(arguments.texts(kPlugin))) {
    const std::string& path = arguments.texts(kPlugin)[i++];
    const auto keeps_name = [&](const Measure& one) {
      return one.name == name && !one.yields_its_name;
    };
    if (name == "count" || name == "board" || std::ranges::any_of(measures(), keeps_name))
      throw input_error("a plug-in is named after its file, and a survey has its own {}; rename {}",
                        name, path);
  }
}

ExitCode survey_and_print(Arguments arguments) {
  const JobOptions options = job_options_of(arguments);
  require_free_columns(arguments);
  const SolverFiles files(arguments, threads_of(arguments));
  std::vector<Measure> own;
  for (const auto& plugin : files.plugins) own.push_back(as_measure(*plugin));
  const Question question = question_of(names_of(arguments), own);
  if (format_of(arguments) == "svg") require_chart(question);

  OutputFile output(output_of(arguments));
  SurveyRequest request{job_space_of(arguments, options), question, {}, options};
  for (const auto& plugin : files.plugins) {
    if (std::ranges::count(question.columns(), plugin->name(), &Measure::name) != 0) {
      request.files[plugin->name()] = plugin->fingerprint();
    } else {
      remark(
          warning("the plug-in {} is not used; name it in --by, --max or --min", plugin->name()));
    }
  }
  if (options.shard && format_of(arguments) == "csv")
    remark(warning(
        "this CSV has one shard's counts, and does not say so; merge takes shards as JSON"));
  const SurveyJob job =
      run_resumably(options, [&] { return run_survey(request, remark, progress_bar()); });
  require_boards(job);
  print_report(output, job, format_of(arguments));
  return kSuccess;
}

}  // namespace

Command survey_command() {
  return {.name = "survey",
          .summary = "Count boards by their measures, and find the extremes",
          .options = space_flags() + problem_options() + Options{&kBy, &kMax, &kMin} +
                     kPluginOptions + kJobOptions,
          .formats = {"text", "csv", "json", "svg"},
          .examples = {"firenet survey 10 --family polyominoes --unique --by answer,guards",
                       "firenet survey 7 --family permutations --max complete-placements",
                       "firenet survey 4 --by walls --max best-placements -o best.svg"},
          .run = survey_and_print,
          .follows_extension = true,
          .json_if = &kShard};
}

}  // namespace firenet::cli
