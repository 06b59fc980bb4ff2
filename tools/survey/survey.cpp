#include <firenet/survey.hpp>

#include "survey/run.hpp"

namespace firenet {

std::vector<mpz_class> measure(const Board& board, std::string_view name) {
  return find_measure(name).of_board(board).numbers();
}

std::optional<std::vector<SurveyRow>> survey(const Space& space, const SurveyQuestion& question,
                                             const std::function<bool()>& should_stop,
                                             int threads) {
  std::optional<std::vector<SurveyRow>> rows;
  Progress progress(should_stop);
  until_stopped(
      [&] { rows = survey_rows({space, question_of(question), {threads}}, no_remarks, progress); });
  return rows;
}

}  // namespace firenet
