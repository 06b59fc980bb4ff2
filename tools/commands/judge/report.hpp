// Judgements in words. Boards are shown in the symbols of the problem.
#pragma once

#include <string>

#include "commands/judge/judge.hpp"

namespace firenet {

// "../.X: the answer is 2, not 1", for board `i` of a failure.
std::string case_line(const Failure& failure, std::size_t i, const ProblemWriter& writer);
// The board of a failure that is worth showing first.
std::size_t case_to_show(const Failure& failure);
// One line on findings that have a failure.
std::string first_failure_line(const Findings& findings, const ProblemWriter& writer);
// What went wrong, in a sentence or two.
std::string explain(const Failure& failure);
// The boards and their orders that the verdict is about.
std::string coverage(const Judgement& judgement);

std::string to_text(const Judgement& judgement);
std::string to_json(const Judgement& judgement);

}  // namespace firenet
