// A survey as text, CSV and SVG.
#pragma once

#include "commands/survey/job.hpp"

namespace firenet {

std::string to_text(const SurveyJob& job);
std::string to_csv(const SurveyJob& job);

// Each throws InputError if the question has no chart.
void require_chart(const Question& question);
std::string to_svg(const SurveyJob& job);

}  // namespace firenet
