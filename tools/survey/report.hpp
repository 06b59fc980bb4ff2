#pragma once

#include "job/report_json.hpp"
#include "survey/rows.hpp"

namespace firenet {

class SurveyReport final : public JobReport {
 public:
  Question question;  // In a report that was read, the measure of a plug-in has only its name.
  Rows rows;

  SurveyReport() : JobReport({"survey"}) {}
  using JobReport::JobReport;

  void add_findings(const JobReport& other) override;
  void write_findings(Json& json) const override;
  void read_findings(const Json& json) override;
  void require_room() const override { rows.require_room(); }
};

// The values of a row, in the order of Question::columns().
std::vector<Value> values_of(const Rows::Key& key, const Row& row);

std::string to_text(const SurveyReport& report);
std::string to_csv(const SurveyReport& report);

// Each throws InputError if the question has no chart.
void require_chart(const Question& question);
std::string to_svg(const SurveyReport& report);

}  // namespace firenet
