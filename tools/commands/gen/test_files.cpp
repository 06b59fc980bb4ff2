#include "commands/gen/test_files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/system/output_file.hpp"
#include "base/text/numbers.hpp"
#include "commands/judge/plan.hpp"

namespace firenet {

void prepare_test_folder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw IoError(fmt::format("cannot make the folder {}: {}", folder, error.message()));
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".in" && entry.path().extension() != ".ans") continue;
    throw input_error("{} already holds tests, such as {}; give <tests> a new folder", folder,
                      entry.path().filename().string());
  }
}

std::string test_name(std::size_t place, std::size_t tests) {
  return fmt::format("{:0{}}", place + 1, std::max<std::size_t>(2, std::to_string(tests).size()));
}

TestFolder::TestFolder(std::string path) : path_(std::move(path)) {
  prepare_test_folder(path_);
  draft_.emplace(path_);
}

void TestFolder::add(const std::string& name, std::span<const Case> cases,
                     const ProblemWriter& writer) {
  OutputFile input(draft_->path() / files_.emplace_back(name + ".in"));
  OutputFile answers(draft_->path() / files_.emplace_back(name + ".ans"));
  input.write(to_input(cases, writer));
  for (std::uint64_t number = 0; const Case& one : cases)
    answers.write(writer.problem().output(++number, one.expected));
  answers.commit();
  input.commit();
}

// A name takes room on the disk too.
void TestFolder::commit() {
  const std::filesystem::path folder = path_;
  for (std::size_t moved = 0; moved < files_.size(); ++moved) {
    std::error_code error;
    std::filesystem::rename(draft_->path() / files_[moved], folder / files_[moved], error);
    if (!error) continue;
    const std::string cause = error.message();
    while (moved > 0) std::filesystem::remove(folder / files_[--moved], error);
    throw IoError(fmt::format("cannot write the tests to {}: {}", path_, cause));
  }
}

void write_tests(const std::string& folder, const Space& space, const ProblemWriter& writer,
                 Progress& progress) {
  constexpr std::uint64_t kMostTests = 9999;
  const Batches tests(space, writer.problem().most_boards().value_or(kDefaultBatch));
  if (tests.size() == 0)
    throw input_error("there is no board{} to write", scope_of(space).qualifiers());
  if (tests.size() > kMostTests) {
    throw limit_error(
        "these boards would make {}, and <tests> writes at most {}; <limit={}> keeps to that",
        counted(tests.size(), "test"), with_commas(kMostTests), tests[kMostTests].begin);
  }
  TestFolder files(folder);
  progress.start({"writing", "tests", tests.size()});
  for (std::uint64_t i = 0; i < tests.size(); progress.advance(++i))
    files.add(test_name(i, tests.size()), cases_of(space, tests[i]), writer);
  files.commit();
}

}  // namespace firenet
