#pragma once

#include "base/system/sandbox.hpp"
#include "commands/grade/grade.hpp"

namespace firenet {

// What the programs of a class may read: the system, the toolchains that they need, the paths that
// the teacher allows, and each its own files. Each gets the sandbox for that.
//
// `graded` are the paths that the submissions came from. They stay hidden even within a folder of
// the system. Throws InputError if this kernel cannot confine a program.
void give_sandboxes(std::vector<Submission>& submissions, const std::vector<std::string>& graded,
                    const std::vector<std::string>& allowed, const Progress& progress);

// Whether a failure of a confined submission looks as if it was kept from a file.
bool was_denied_a_file(const Submission& submission);

}  // namespace firenet
