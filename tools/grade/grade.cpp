#include "grade/grade.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "system/file.hpp"

namespace firenet {
namespace {

namespace fs = std::filesystem;

// By its contents, since the run bit of a file from a shared drive or an archive means little.
bool is_program(const fs::path& file) {
  std::array<char, 4> start{};
  std::ifstream(file).read(start.data(), start.size());
  const std::string_view magic(start.data(), start.size());
  return language_of(file) != nullptr || magic == "\177ELF" || magic.starts_with("#!");
}

std::vector<fs::path> programs_in(const fs::path& folder, std::vector<std::string>& others) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name.starts_with("__")) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && is_program(entry->path())) {
      files.push_back(entry->path());
    } else if (!entry->is_directory() && entry->path().extension() != ".in" &&
               entry->path().extension() != ".ans") {
      others.push_back(name);
    }
  }
  std::ranges::sort(files);
  return files;
}

// Empty if it does not compile.
Words command_of(Submission& submission, const RunLimits& limits, Progress& progress) {
  const Language* language = language_of(submission.path);
  if (language == nullptr) return {fs::path(".") / submission.path};
  submission.folder = std::make_unique<BuildFolder>(*language, submission.path);
  const Build build = submission.folder->compile(
      submission.folder->command_with(language->program_flags), progress);
  if (build.succeeded) return submission.folder->run_command(limits.bytes);
  submission.error = build.output + build.errors;
  return {};
}

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const Remarks& remarks) {
  std::vector<Submission> found;
  std::vector<std::string> others;
  std::map<std::string, int> uses;
  for (const std::string& path : paths) {
    if (access(path.c_str(), F_OK) != 0) throw_io_error("open", path);
    for (const fs::path& file :
         fs::is_directory(path) ? programs_in(path, others) : std::vector<fs::path>{path}) {
      found.push_back({file, file.filename()});
      ++uses[found.back().name];
    }
  }
  if (found.empty())
    throw InputError("found no program, and no C, C++, Python, Java or Rust source");
  if (!others.empty()) {
    std::ranges::sort(others);
    remarks(fmt::format("note: passed over what is neither a program nor a known source: {}",
                        fmt::join(others, ", ")));
  }
  for (Submission& one : found) {
    if (uses[one.name] > 1) one.name = one.path;
  }
  return found;
}

void grade(Submission& submission, const Space& space, const ProblemWriter& writer,
           const RunLimits& limits, const JudgeOptions& options, Progress& progress) {
  // What it is, if the next step fails.
  submission.verdict =
      language_of(submission.path) != nullptr ? Verdict::compile_error : Verdict::runtime_error;
  try {
    const Words command = command_of(submission, limits, progress);
    if (command.empty()) return;
    submission.verdict = Verdict::runtime_error;
    const JudgedProgram judged{Program({command}, limits), writer};
    submission.judgement = judge(judged, space, options, progress);
    submission.judged = judged;
    submission.verdict = submission.judgement->verdict();
  } catch (const Stopped&) {
    submission.verdict = Verdict::interrupted;
  } catch (const std::runtime_error& error) {
    submission.error = error.what();
  }
}

}  // namespace firenet
