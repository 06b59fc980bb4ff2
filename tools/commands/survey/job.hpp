#pragma once

#include "commands/survey/rows.hpp"
#include "engine/job/stored.hpp"

namespace firenet {

class SurveyJob final : public Job {
 public:
  Question question;  // In a job that was read, the measure of a plug-in has only its name.
  Rows rows;

  SurveyJob() : Job({"survey"}) {}
  using Job::Job;

  const char* stage_name() const override { return "surveying"; }
  void add_findings(const Job& other) override;
  void write_findings(Json& json) const override;
  void read_findings(const Json& json) override;
  void require_room() const override { rows.require_room(); }
};

// The values of a row, in the order of Question::columns().
std::vector<Value> values_of(const Rows::Key& key, const Row& row);

}  // namespace firenet
