// Judges many programs, from source where need be.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/system/languages.hpp"
#include "commands/judge/judge.hpp"

namespace firenet {

struct Submission {
  std::string path;
  std::string name;       // The file's name, or its path if another has that name too.
  std::string team = {};  // The folder within the graded one that it lies in, if any.
  std::optional<Sandbox> sandbox = {};
  std::unique_ptr<BuildFolder> folder = nullptr;
  // Nothing if it could not be compiled or started, and then `error` says why.
  std::optional<JudgedProgram> judged = {};
  std::optional<Judgement> judgement = {};
  std::string error = {};
  std::string standard = {};  // If it needed an older one.
  Verdict verdict = Verdict::interrupted;

  bool is_rejected() const { return judgement && !judgement->failures.empty(); }
};

// The files, and the programs and sources anywhere in the folders, by name. Throws InputError if
// there is none.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         std::vector<std::string>& passed_over);

// The module that Python's errors say was not found. Empty if they say no such thing.
std::string missing_module(const std::string& errors);

// Compiles and judges one. Nothing throws: a fault of the machine is the verdict not_judged.
void grade(Submission& submission, const Space& space, const ProblemWriter& writer,
           const RunLimits& limits, const JudgeOptions& options, const Spelling& spelling,
           Progress& progress);

}  // namespace firenet
