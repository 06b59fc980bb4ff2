// What judge and grade share.
#pragma once

#include "cli/space_options.hpp"
#include "commands/judge/judge.hpp"

namespace firenet::cli {

const Options& judge_options();

RunLimits run_limits_of(const Arguments& arguments);
JudgeOptions judge_options_of(const Arguments& arguments);
// The boards of SPACE, or without it those of the problem.
Space judged_space_of(const Arguments& arguments);
// A writer for it. Throws InputError for boards that the problem does not have.
ProblemWriter judged_writer_of(const Arguments& arguments, const Space& space);

}  // namespace firenet::cli
