// Grading builds each program of a class and has the judge run it, both in a sandbox
// (confinement.cpp). It then picks a few tests that catch all the wrong programs (test_set.cpp).
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/system/languages.hpp"
#include "base/system/sandbox.hpp"
#include "base/text/rows.hpp"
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

// What the programs of a class may read: the system, the toolchains that they need, the paths that
// the teacher allows, and each its own files. Each gets the sandbox for that.
//
// `graded` are the paths that the submissions came from. They stay hidden even within a folder of
// the system. Throws InputError if this kernel cannot confine a program.
void give_sandboxes(std::vector<Submission>& submissions, const std::vector<std::string>& graded,
                    const std::vector<std::string>& allowed, const Progress& progress);

// Whether a failure of a confined submission looks as if it was kept from a file.
bool was_denied_a_file(const Submission& submission);

// A few tests that together fail every rejected program.

struct Test {
  std::string name;  // Of its two files, without the extension.
  std::vector<Case> cases;
  std::vector<std::string> catches;  // The programs that failed when they were run on it.
};

struct TestSet {
  std::vector<Test> tests;
  std::vector<std::string> uncaught;  // Rejected programs whose failure did not come back.
  // Whether no fewer of the judged boards, one to a test, could fail those that were caught.
  bool is_smallest;
};

TestSet choose_tests(const std::vector<Submission>& submissions, const Space& space,
                     const Progress& progress);

// A shrunk board may lie outside the judged space, and fail a program that was accepted on that. If
// the failure does not come back, the program stays accepted, and the test no longer names it.
void reject_caught(std::vector<Submission>& submissions, TestSet& set, const Progress& progress);

struct Grading {
  std::vector<Submission> submissions;
  std::vector<std::string> passed_over = {};  // Files that are neither programs nor known sources.
  std::optional<TestSet> tests = {};
  std::string test_folder = {};
};

std::string to_text(const Grading& grading);
Rows rows_of(const Grading& grading);
std::string to_json(const Grading& grading);

}  // namespace firenet
