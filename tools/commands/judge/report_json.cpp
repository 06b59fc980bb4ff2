#include "commands/judge/report_json.hpp"

#include "commands/judge/report.hpp"

namespace firenet {
namespace {

Json rows_json(const Board& board, const ProblemWriter& writer) {
  Json rows = Json::array();
  for (int row = 0; row < board.rows(); ++row) rows.push_back(writer.row(board, row));
  return rows;
}

void add_failure(Json& json, const Failure& failure, const ProblemWriter& writer) {
  const Trial& trial = failure.trial;
  for (const Case& one : failure.cases) {
    json["counterexample"]["boards"].push_back(rows_json(one.board, writer));
    json["counterexample"]["expected"].push_back(one.expected);
  }
  json["counterexample"]["actual"] = trial.answers;
  json["message"] = explain(failure) + (trial.hint.empty() ? "" : " " + trial.hint);
  json["repeatable"] = failure.is_repeatable == true;
  json["stdout"] = trial.output_start();
  json["stderr"] = trial.run.errors;
  if (trial.run.outcome.ending == Ending::signalled) json["signal"] = trial.run.outcome.code;
  if (trial.run.outcome.ending == Ending::exited) json["exit_status"] = trial.run.outcome.code;
}

}  // namespace

void add_judgement(Json& json, const Judgement& judgement) {
  const Tally& tally = judgement.tally;
  json.update({{"version", kJsonVersion},
               {"verdict", to_string(judgement.verdict())},
               {"partial", judgement.is_partial()},
               {"problem", judgement.writer.problem().name},
               {"covered", coverage(judgement)},
               {"boards", tally.boards},
               {"boards_in_all", judgement.boards_in_all},
               {"reordered", judgement.reordered},
               {"wrong", tally.wrong()},
               {"wrong_includes_long_runs", judgement.counts_long_run_faults},
               {"too_high", tally.too_high},
               {"too_low", tally.too_low},
               {"runs", tally.runs},
               {"split_timeouts", tally.split_timeouts},
               {"seconds", tally.seconds},
               {"elapsed_seconds", judgement.elapsed_seconds},
               {"longest_run_seconds", tally.longest_run},
               {"peak_memory_bytes", tally.peak_bytes},
               {"counterexample", nullptr}});
  for (const Failure& failure : judgement.failures) {
    const bool is_first = &failure == judgement.failures.data();
    if (!is_first) json["also"].push_back({{"verdict", to_string(failure.trial.verdict)}});
    add_failure(is_first ? json : json["also"].back(), failure, judgement.writer);
  }
  if (const auto& shrunk = judgement.shrunk) {
    json["shrunk"] = {
        {"board", rows_json(shrunk->cases[0].board, judgement.writer)},
        {"expected", shrunk->cases[0].expected},
        {"actual", shrunk->trial.has_answers() ? Json(shrunk->trial.answers[0]) : Json()}};
  }
}

std::string to_json(const Judgement& judgement) {
  Json json = Json::object();
  add_judgement(json, judgement);
  return to_text(json);
}

}  // namespace firenet
