// A few tests that together fail every rejected program.
#pragma once

#include <string>
#include <vector>

#include "commands/grade/grade.hpp"

namespace firenet {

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

}  // namespace firenet
