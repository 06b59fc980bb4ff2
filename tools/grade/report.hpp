#pragma once

#include <optional>
#include <string>

#include "grade/test_set.hpp"

namespace firenet {

struct GradeReport {
  std::vector<Submission> submissions;
  std::vector<std::string> passed_over = {};  // Files that are neither programs nor known sources.
  std::optional<TestSet> tests = {};
  std::string test_folder = {};
};

std::string to_text(const GradeReport& report);
std::string to_csv(const GradeReport& report);
std::string to_json(const GradeReport& report);

}  // namespace firenet
