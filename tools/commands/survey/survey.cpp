#include <firenet/survey.hpp>

#include "commands/survey/run.hpp"

namespace firenet {

std::vector<mpz_class> measure(const Board& board, std::string_view name) {
  return find_measure(name).of_board(board).numbers();
}

std::optional<std::vector<SurveyRow>> survey(const Space& space, const SurveyQuestion& question,
                                             const std::function<bool()>& should_stop,
                                             int threads) {
  const SurveyRequest request{space, question_of(question), {threads}};
  Progress progress(should_stop);
  SurveyJob job;
  if (space.size() > 0 && !until_stopped([&] { job = run_survey(request, no_remarks, progress); }))
    return std::nullopt;
  std::vector<SurveyRow> rows;
  for (const auto& [key, row] : job.rows.all()) {
    rows.push_back({{}, row.count, row.smallest});
    for (const Value& value : values_of(key, row)) rows.back().values.push_back(value.numbers());
  }
  return rows;
}

}  // namespace firenet
