#include "grade/grade.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <unistd.h>

#include <firenet/error.hpp>

#include "grade/compile.hpp"
#include "system/file.hpp"
#include "text/printable.hpp"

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
      // What tools leave behind is not worth a word: macOS puts "._NAME" beside each file.
      const bool is_litter = name.starts_with('.')
                                 ? name.starts_with("._") || language_of(name) == nullptr
                                 : name == "__pycache__" || name == "__MACOSX";
      if (!is_litter) others.push_back(entry->path());
    } else if (entry->is_regular_file() && is_program(entry->path())) {
      files.push_back(entry->path());
    } else if ((!entry->is_directory() || entry->is_symlink()) &&
               entry->path().extension() != ".in" && entry->path().extension() != ".ans") {
      others.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

// Each run gets an empty working folder of its own.
JudgedProgram judged_in_own_folders(const Words& command, const RunLimits& limits,
                                    const ProblemWriter& writer, bool is_java) {
  const auto run = [program = Program({command}, limits), writer, is_java](
                       std::span<const Case> cases, double seconds, const Progress& progress) {
    const TemporaryFolder folder;
    Run done =
        run_on(program.with_seconds(seconds).in_folder(folder.path()), cases, writer, progress);
    if (is_java &&
        done.output.find("Terminating due to java.lang.OutOfMemoryError") != std::string::npos)
      done.outcome.ending = Ending::out_of_memory;
    if (is_java && done.output.starts_with("Error occurred during initialization of VM"))
      throw input_error("java cannot start: {}; check JAVA_TOOL_OPTIONS and <memory_limit>",
                        printable(done.output));
    return done;
  };
  return {run, limits, writer};
}

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         std::vector<std::string>& passed_over) {
  std::vector<Submission> found;
  std::map<std::string, int> uses;
  for (const std::string& path : paths) {
    if (access(path.c_str(), F_OK) != 0) throw_io_error("open", path);
    for (const fs::path& file :
         fs::is_directory(path) ? programs_in(path, passed_over) : std::vector<fs::path>{path}) {
      found.push_back({file, file.filename()});
      ++uses[found.back().name];
    }
  }
  if (found.empty())
    throw InputError("found no program, and no C, C++, Python, Java or Rust source");
  std::ranges::sort(passed_over);
  for (Submission& one : found) {
    if (uses[one.name] > 1) one.name = one.path;
  }
  return found;
}

void grade(Submission& submission, const Space& space, const ProblemWriter& writer,
           const RunLimits& limits, const JudgeOptions& options, const Spelling& spelling,
           Progress& progress) {
  const Language* language = language_of(submission.path);
  try {
    Compiled compiled{{fs::path(".") / submission.path}, "", ""};
    if (language != nullptr) {
      submission.folder = std::make_unique<BuildFolder>(*language, submission.path);
      compiled = compile_program(*language, *submission.folder, limits, progress);
    }
    submission.error = compiled.error;
    submission.standard = compiled.standard;
    submission.verdict = Verdict::compile_error;
    if (compiled.command.empty()) return;
    const JudgedProgram judged =
        judged_in_own_folders(compiled.command, limits, writer,
                              language != nullptr && language->kind == Language::Kind::java);
    submission.judgement = judge(judged, space, options, progress);
    submission.judged = judged;
    submission.verdict = submission.judgement->verdict();
  } catch (const Stopped&) {
    submission.verdict = Verdict::interrupted;
  } catch (const std::runtime_error& error) {
    // Only a file that is handed in as a program can be to blame for not starting.
    const bool is_to_blame =
        language == nullptr && dynamic_cast<const InputError*>(&error) != nullptr;
    submission.verdict = is_to_blame ? Verdict::runtime_error : Verdict::not_judged;
    submission.error = message_of(error).spelled(spelling);
  }
}

}  // namespace firenet
