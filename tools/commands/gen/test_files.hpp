// Tests as a contest system takes them: 01.in, 01.ans, 02.in and so on.
#pragma once

#include <span>
#include <string>

#include "base/system/temporary.hpp"
#include "boards/space/operations.hpp"
#include "commands/judge/trial.hpp"

namespace firenet {

// Makes the folder if need be. Throws InputError if it holds tests, which would be replaced or
// mixed with the new ones.
void prepare_test_folder(const std::string& folder);

// "01" for the first of up to 99 tests, and "001" for the first of up to 999.
std::string test_name(std::size_t place, std::size_t tests);

// Gathers tests in a temporary folder, so that a failure or a kill never leaves a part of a set.
class TestFolder {
 public:
  // Calls prepare_test_folder().
  explicit TestFolder(std::string path);

  void add(const std::string& name, std::span<const Case> cases, const ProblemWriter& writer);
  // Moves them all to their place.
  void commit();

 private:
  std::string path_;
  std::optional<TemporaryFolder> draft_;
  std::vector<std::string> files_;
};

// Each test gets as many boards as the problem allows, and as the judge would give one run. Throws
// LimitError if that makes too many files.
void write_tests(const std::string& folder, const Space& space, const ProblemWriter& writer,
                 Progress& progress);

}  // namespace firenet
