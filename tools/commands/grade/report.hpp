#pragma once

#include <optional>
#include <string>

#include "commands/grade/test_set.hpp"

namespace firenet {

struct Grading {
  std::vector<Submission> submissions;
  std::vector<std::string> passed_over = {};  // Files that are neither programs nor known sources.
  std::optional<TestSet> tests = {};
  std::string test_folder = {};
};

std::string to_text(const Grading& grading);
std::string to_csv(const Grading& grading);
std::string to_json(const Grading& grading);

}  // namespace firenet
