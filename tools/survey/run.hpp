#pragma once

#include "job/engine.hpp"
#include "survey/job.hpp"

namespace firenet {

struct SurveyRequest {
  Space space;
  Question question;
  std::map<std::string, Fingerprint> files = {};  // The plug-ins that it asks.
  JobOptions options = {};
};

// A survey as a job of the engine. Throws before any work if a measure cannot take the space.
SurveyJob run_survey(const SurveyRequest& request, const Remarks& remarks, Progress& progress);

}  // namespace firenet
