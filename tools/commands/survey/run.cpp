#include "commands/survey/run.hpp"

#include <algorithm>

#include "base/system/message.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/symmetry.hpp"
#include "commands/survey/grouping.hpp"
#include "engine/job/code_check.hpp"

namespace firenet {
namespace {

Question checked_on_turns(Question question, const Part& part) {
  for (Measure& measure : question.by) measure = checked_on_turns(measure, part);
  for (Measure& measure : question.means) measure = checked_on_turns(measure, part);
  if (question.extreme) question.extreme = checked_on_turns(*question.extreme, part);
  return question;
}

class SurveyWorker final : public Worker {
 public:
  SurveyWorker(SurveyJob& job, const Part& part)
      : job_(job), question_(checked_on_turns(job.question, part)) {}

  void visit(const Batch& batch) override { add_batch(question_, batch, rows_); }
  void hand_in() override { job_.rows.add(job_.question, std::exchange(rows_, {})); }

 private:
  SurveyJob& job_;
  Question question_;
  Rows rows_;
};

// A few boards are all surveyed again. Of more, only the board of each row can be measured again,
// which says nothing of a mean or a filter.
void check_by_findings(SurveyJob& saved, const SurveyRequest& request, const Progress& progress) {
  constexpr std::size_t kMostRowsChecked = 1024;
  const Checkpoint& checkpoint = request.options.checkpoint.value();
  const VisitedBoards visited = visited_boards(saved, request.space, checkpoint, progress);
  saved.unconfirmed.clear();
  if (visited.are_all) {
    Rows rows;
    for (const auto& [part, batch] : visited.batches)
      add_batch(checked_on_turns(request.question, parts_of(request.space)[part]), batch, rows);
    if (rows.all() != saved.rows.all()) refuse_changed(checkpoint, "a measure");
    return;
  }
  const std::vector<Measure> columns = request.question.columns();
  const std::size_t step = saved.rows.all().size() / kMostRowsChecked + 1;
  for (std::size_t i = 0; const auto& [key, row] : saved.rows.all()) {
    if (i++ % step != 0) continue;
    progress.check();
    for (std::size_t m = 0; const Value& value : values_of(key, row)) {
      const Measure& column = columns[m++];
      if (column.fingerprint && column.of_board(row.smallest) != value)
        refuse_changed(checkpoint, column.name);
    }
  }
  for (const auto& [name, fingerprint] : saved.users_code()) {
    if (std::ranges::count(columns, name, &Measure::name) == 0) saved.unconfirmed.insert(name);
  }
}

}  // namespace

Question question_of(const SurveyQuestion& names, const std::vector<Measure>& own,
                     const std::vector<std::string>& means) {
  if (names.max && names.min) throw input_error("<max> does not combine with <min>");
  Question question{.seeks_max = !names.min};
  for (const std::string& name : names.by) question.by.push_back(find_measure(name, own));
  if (const auto& name = names.max ? names.max : names.min) {
    question.extreme = find_measure(*name, own);
    if (question.extreme->kind == Measure::Kind::polynomial)
      throw input_error("polynomials have no largest or smallest; <by='{}'> lists them", *name);
  }
  for (const std::string& name : means) {
    if (question.extreme) throw input_error("<mean> does not combine with <max> or <min>");
    if (std::ranges::count(means, name) > 1)
      throw input_error("<mean> has {} twice; give it once", name);
    if (question.means.emplace_back(find_measure(name, own)).kind == Measure::Kind::polynomial)
      throw input_error("polynomials have no mean; <by='{}'> lists them", name);
  }
  const std::vector<Measure> columns = question.columns();
  for (const Measure& measure : columns) {
    if (measure.name == "count" || measure.name == "board")
      throw input_error("a survey has its own {}; rename your measure of that name", measure.name);
    if (std::ranges::count(columns, measure.name, &Measure::name) > 1)
      throw input_error("the survey has {} twice; give it once", measure.name);
  }
  return question;
}

SurveyJob run_survey(const SurveyRequest& request, const Remarks& remarks, Progress& progress) {
  for (const Measure& measure : request.question.all_measures()) {
    require_meaningful(measure, scope_of(request.space).selection);
    for (const Part& part : parts_of(request.space)) require_takes(measure, part);
  }
  SurveyJob job({"survey", scope_of(request.space), {}, request.question.as_options()},
                request.options.shard);
  std::vector<Measure> code;
  for (const Measure& measure : request.question.all_measures()) {
    job.note_compiler(measure);
    if (measure.fingerprint &&
        job.identity.files.emplace(measure.name, *measure.fingerprint).second)
      code.push_back(measure);
  }
  job.question = request.question;
  require_feasible(job, request.options);
  add_code_checks(job, request.space, code, request.options, progress);
  if (auto saved = saved_job<SurveyJob>(request.options)) {
    const Checkpoint& checkpoint = *request.options.checkpoint;
    checkpoint.require_same_job(*saved, job);
    if (lacks_code_checks(*saved)) check_by_findings(*saved, request, progress);
    resume_job(job, *saved, checkpoint, remarks);
  }
  const auto make_worker = [&](std::size_t part) {
    return std::make_unique<SurveyWorker>(job, parts_of(request.space)[part]);
  };
  run_job(request.space, job, make_worker, request.options, progress);
  return job;
}

}  // namespace firenet
