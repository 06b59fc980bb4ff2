#include "survey/run.hpp"

#include <algorithm>

#include "space/condition.hpp"
#include "survey/grouping.hpp"
#include "system/message.hpp"

namespace firenet {
namespace {

class SurveyWorker final : public Worker {
 public:
  explicit SurveyWorker(SurveyJob& job) : job_(job) {}

  void visit(const Batch& batch) override { add_batch(job_.question, batch, rows_); }
  void hand_in() override { job_.rows.add(job_.question, std::exchange(rows_, {})); }

 private:
  SurveyJob& job_;
  Rows rows_;
};

void require_sense(const Question& question) {
  if (question.extreme && question.extreme->kind == Measure::Kind::polynomial) {
    throw input_error("polynomials have no largest or smallest; <by='{}'> lists them",
                      question.extreme->name);
  }
  const std::vector<Measure> columns = question.columns();
  for (const Measure& measure : columns) {
    if (std::ranges::count(columns, measure.name, &Measure::name) > 1)
      throw input_error("the survey has {} twice; give it once", measure.name);
  }
}

}  // namespace

SurveyJob run_survey(const SurveyRequest& request, const Remarks& remarks, Progress& progress) {
  require_sense(request.question);
  for (const Measure& measure : request.question.columns()) {
    for (const Part& part : parts_of(request.space)) require_takes(measure, part);
  }
  warn_of_turns({.unique = scope_of(request.space).selection.unique}, request.question.columns(),
                remarks);
  SurveyJob job({"survey", scope_of(request.space), {}, request.question.as_options()},
                request.options.shard);
  for (const auto& [name, fingerprint] : request.files) job.add_file(name, fingerprint);
  job.question = request.question;
  require_feasible(job, request.options);
  if (const auto saved = saved_job<SurveyJob>(request.options))
    resume_job(job, *saved, *request.options.checkpoint, remarks);
  run_job(
      request.space, job, [&](std::size_t) { return std::make_unique<SurveyWorker>(job); },
      request.options, progress);
  return job;
}

}  // namespace firenet
