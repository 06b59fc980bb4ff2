#pragma once

#include <firenet/survey.hpp>

#include "commands/survey/job.hpp"
#include "engine/job/engine.hpp"

namespace firenet {

// Throws InputError unless the names make a question. `own` are a user's measures.
Question question_of(const SurveyQuestion& names, const std::vector<Measure>& own = {},
                     const std::vector<std::string>& means = {});

struct SurveyRequest {
  Space space;
  Question question;
  JobOptions options = {};
};

// A survey as a job of the engine. Throws before any work if a measure cannot take the space.
SurveyJob run_survey(const SurveyRequest& request, const Remarks& remarks, Progress& progress);

}  // namespace firenet
