#include <firenet/error.hpp>
#include <firenet/survey.hpp>

#include "survey/run.hpp"

namespace firenet {

std::vector<mpz_class> measure(const Board& board, std::string_view name) {
  return find_measure(name).of_board(board);
}

std::optional<std::vector<SurveyRow>> survey(const Space& space, const SurveyQuestion& question,
                                             const std::function<bool()>& should_stop,
                                             int threads) {
  if (question.max && question.min)
    throw input_error("a survey seeks one extreme; give <max> or <min>");
  SurveyRequest request{space, {.seeks_max = !question.min}, {}, {threads}};
  for (const std::string& name : question.by) request.question.by.push_back(find_measure(name));
  if (const auto& name = question.max ? question.max : question.min)
    request.question.extreme = find_measure(*name);

  std::vector<SurveyRow> rows;
  Progress progress(should_stop);
  const bool is_complete = space.size() == 0 || until_stopped([&] {
                             const SurveyJob job = run_survey(request, no_remarks, progress);
                             for (const auto& [key, row] : job.rows.all())
                               rows.push_back({values_of(key, row), row.count, row.smallest});
                           });
  return is_complete ? std::optional(std::move(rows)) : std::nullopt;
}

}  // namespace firenet
