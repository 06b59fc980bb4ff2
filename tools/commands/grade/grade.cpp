#include "commands/grade/grade.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <strings.h>
#include <unistd.h>

#include <firenet/error.hpp>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/system/program.hpp"
#include "base/system/supervisor.hpp"
#include "base/text/decoder.hpp"
#include "base/text/printable.hpp"

namespace firenet {
namespace {

struct Compiled {
  Words command;         // Empty if the source does not build,
  std::string error;     // and then this says why.
  std::string standard;  // Such as "gnu++98", if it needed an older one.
};

Build build(const BuildFolder& folder, const Words& flags, const Progress& progress) {
  return folder.compile(folder.command_with(flags), progress);
}

int errors_in(const Build& built) {
  int errors = 0;
  for (std::size_t at = 0; (at = built.errors.find("error: ", at)) != std::string::npos; ++at)
    ++errors;
  return errors;
}

// Old contest code clashes with newer standards. If none builds it, the messages are those of the
// newest with the fewest errors.
Build build_by_any_standard(const Language& language, const BuildFolder& folder,
                            std::string& standard, const Progress& progress) {
  Build best = build(folder, language.program_flags, progress);
  Words flags = language.program_flags;
  for (const std::string& older : language.older_standards) {
    flags[0] = older;
    const bool user_chose =
        folder.command_with(flags) == folder.command_with(language.program_flags);
    if (best.succeeded || !best.has_exited || user_chose) break;
    Build built = build(folder, flags, progress);
    if (built.succeeded) {
      standard = older.substr(older.find('=') + 1);
      return built;
    }
    if (built.has_exited && errors_in(built) < errors_in(best)) best = built;
  }
  return best;
}

// javac wants a file named after its public class, and says which that is.
Build build_java(const Language& language, BuildFolder& folder, const std::string& team,
                 const Progress& progress) {
  constexpr std::string_view kDemand = "should be declared in a file named ";
  const std::string text =
      recoded_as_utf8(File::open_for_reading(folder.source()).read_all(std::size_t{1} << 28));
  const std::string neighbours = team + ':' + folder.source().parent_path().string();
  const auto compile = [&] {
    Words command = folder.command_with(language.program_flags);
    if (!team.empty()) command.insert(command.end(), {"-sourcepath", neighbours});
    return folder.compile(command, progress);
  };
  folder.replace_source("Main.java", text);
  Build built = compile();
  const std::size_t at = built.errors.find(kDemand);
  if (at == std::string::npos) return built;
  std::string name;
  std::istringstream(built.errors.substr(at + kDemand.size())) >> name;
  if (name.find('/') != std::string::npos) return built;
  std::filesystem::remove(folder.source());
  folder.replace_source(name, text);
  return compile();
}

struct JavaClass {
  std::string name;
  bool has_classic_main = false;  // The public static void main(String[]) that every Java starts.
  bool has_any_main = false;
};

std::vector<JavaClass> java_classes_in(const BuildFolder& folder, const Progress& progress) {
  Words command = {"javap", "-J-XX:-UsePerfData"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.path().extension() == ".class") command.push_back(entry.path());
  }
  std::vector<JavaClass> classes;
  std::istringstream lines(folder.compile(command, progress).output);
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (line.ends_with('{')) {
      std::istringstream words(line);
      std::string name;
      while (words >> name && name != "class" && name != "interface") continue;
      words >> name;
      classes.push_back({name.substr(0, name.find('<'))});
    } else if (has("void main(") && !classes.empty()) {
      classes.back().has_any_main = true;
      classes.back().has_classic_main |=
          has("public static ") &&
          (has("main(java.lang.String[])") || has("main(java.lang.String...)"));
    }
  }
  return classes;
}

// Main, or else the public class, or else the only class with a main; a classic main goes first.
// What other kinds can be started depends on the version of Java, so the installed one is asked.
Compiled java_start(Words command, const BuildFolder& folder, const Progress& progress) {
  const std::vector<JavaClass> classes = java_classes_in(folder, progress);
  const auto start = [&](const JavaClass& chosen) {
    command.push_back(chosen.name);
    return Compiled{command, "", ""};
  };
  std::string refusal;
  const auto can_start = [&](const JavaClass& one) {
    const Build tried = folder.compile({"java", "--dry-run", "-XX:-UsePerfData",
                                        "-Duser.language=en", "-cp", folder.path(), one.name},
                                       progress);
    if (const std::size_t at = tried.errors.find("Error: ");
        one.has_any_main && at != std::string::npos)
      refusal = tried.errors.substr(at + 7, tried.errors.find_first_of(",\n", at) - at - 7);
    return tried.succeeded;
  };

  std::vector<JavaClass> named;
  for (const std::string& wanted : {std::string("Main"), folder.source().stem().string()}) {
    std::ranges::copy_if(classes, std::back_inserter(named), [&](const JavaClass& one) {
      return one.name == wanted || one.name.ends_with('.' + wanted);
    });
  }
  if (const auto found = std::ranges::find(named, true, &JavaClass::has_classic_main);
      found != named.end())
    return start(*found);
  if (const auto found = std::ranges::find_if(named, can_start); found != named.end())
    return start(*found);

  std::vector<JavaClass> others;
  std::ranges::copy_if(classes, std::back_inserter(others), &JavaClass::has_classic_main);
  if (others.empty())
    std::ranges::copy_if(classes, std::back_inserter(others),
                         [&](const JavaClass& one) { return one.has_any_main && can_start(one); });
  if (others.size() == 1) return start(others[0]);
  return {
      {},
      fmt::format("error: no class to start{}; call the one with 'public static void main' Main",
                  refusal.empty() ? "" : " (the installed Java says: " + refusal + ")"),
      ""};
}

void require_working_compiler(const Language& language, BuildFolder& folder,
                              const Progress& progress) {
  folder.replace_source("Least" + language.extensions[0], language.least_source);
  const Build least = build(folder, language.program_flags, progress);
  if (least.succeeded) return;
  throw input_error(
      "{} cannot build even an empty {} program: {}; repair it{}", folder.compiler()[0],
      language.name,
      least.errors.empty() ? "it fails without a word"
                           : least.errors.substr(0, least.errors.find('\n')),
      language.compiler_variable.empty() ? "" : ", or change " + language.compiler_variable);
}

// Builds a student's source as a program. Java finds other classes in the folder of its team, if
// any. Throws InputError or IoError for a fault of the machine, such as a compiler that is missing
// or builds nothing.
Compiled compile_program(const Language& language, BuildFolder& folder, const std::string& team,
                         const RunLimits& limits, const Progress& progress) {
  Compiled compiled;
  const bool is_java = language.kind == Language::Kind::java;
  const Build built = is_java
                          ? build_java(language, folder, team, progress)
                          : build_by_any_standard(language, folder, compiled.standard, progress);
  if (!built.succeeded) {
    // Strip the folder from the compiler's message, since the row names the file.
    compiled.error = built.output + built.errors;
    const std::string place = folder.source().parent_path() / "";
    for (std::size_t at;
         place.size() > 1 && (at = compiled.error.find(place)) != std::string::npos;)
      compiled.error.erase(at, place.size());
    require_working_compiler(language, folder, progress);
    return compiled;
  }
  compiled.command = folder.run_command(limits.bytes);
  // A confined linker cannot set the run bit.
  std::error_code none_for_java_or_python;
  std::filesystem::permissions(folder.path() / "built", std::filesystem::perms::owner_all,
                               none_for_java_or_python);
  return is_java ? java_start(compiled.command, folder, progress) : compiled;
}

namespace fs = std::filesystem;

// In a folder, these get a row that says how to judge them, and other files are passed over.
bool is_source_of_other_language(const fs::path& file) {
  constexpr std::array kExtensions = {".cs", ".dpr", ".f90",   ".go",    ".hs",  ".jl",  ".js",
                                      ".kt", ".lua", ".ml",    ".nim",   ".pas", ".php", ".pl",
                                      ".pp", ".rb",  ".scala", ".swift", ".zig"};
  return std::ranges::any_of(
      kExtensions, [&](const char* one) { return strcasecmp(one, file.extension().c_str()) == 0; });
}

// By its contents, since the run bit of a file from a shared drive or an archive means little.
bool is_program(const fs::path& file) {
  return language_of(file) != nullptr || starts_like_program(file) ||
         is_source_of_other_language(file);
}

// Whether it is a link to a classmate's file. One within a team's folder may not leave that at all.
bool leaves_its_place(const fs::directory_entry& entry, const fs::path& graded) {
  if (!entry.is_symlink()) return false;
  const fs::path link = entry.path().lexically_relative(graded);
  const fs::path target = fs::relative(entry.path(), graded);
  return link.has_parent_path() ? *target.begin() != *link.begin() : *target.begin() != "..";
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
    } else if (entry->is_regular_file() && is_program(entry->path()) &&
               !leaves_its_place(*entry, folder)) {
      files.push_back(entry->path());
    } else if ((!entry->is_directory() || entry->is_symlink()) &&
               entry->path().extension() != ".in" && entry->path().extension() != ".ans") {
      others.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

// Throws InputError if a run failed for a module that only python3 -I does not see.
void blame_hidden_module(const Run& run, const Progress& progress) {
  const std::string name = missing_module(run.errors);
  if (name.empty() || run.outcome.code == 0) return;
  const TemporaryFolder folder;  // Without -I, Python would also look in its working folder.
  const auto finds = [&](const char* flag) {
    const Program python(
        {{"python3", flag, "-c",
          "import importlib.util, sys; sys.exit(importlib.util.find_spec(sys.argv[1]) is None)",
          name}},
        {.seconds = 60});
    const Outcome outcome = python.in_folder(folder.path()).run("", 1 << 16, progress).outcome;
    return outcome.ending == Ending::exited && outcome.code == 0;
  };
  if (!finds("-B") || finds("-I")) return;
  throw input_error(
      "it imports {}, which is installed only for this user, as by 'pip install --user', or lies "
      "on PYTHONPATH, and grade runs python3 -I, which sees neither; install it in a virtual "
      "environment, and grade in that",
      printable(name));
}

void explain_java_failure(Run& run) {
  if (run.output.find("Terminating due to java.lang.OutOfMemoryError") != std::string::npos)
    run.outcome.ending = Ending::out_of_memory;
  if (run.output.starts_with("Error occurred during initialization of VM"))
    throw input_error("java cannot start: {}; check <memory_limit>", printable(run.output));
}

// Each run gets an empty working folder of its own.
JudgedProgram judged_in_own_folders(const Launch& launch, const RunLimits& limits,
                                    const ProblemWriter& writer, const Language* language) {
  const auto run = [program = Program(launch, limits), writer, language](
                       std::span<const Case> cases, double seconds, const Progress& progress) {
    std::optional<TemporaryFolder> folder(std::in_place);
    Run done =
        run_on(program.with_seconds(seconds).in_folder(folder->path()), cases, writer, progress);
    folder.reset();  // A program that fills the disk itself is to blame for that.
    if (done.outcome.code != 0) blame_full_disk(done.errors);
    if (language != nullptr && language->kind == Language::Kind::java) explain_java_failure(done);
    if (language != nullptr && language->kind == Language::Kind::python)
      blame_hidden_module(done, progress);
    return done;
  };
  return {run, limits, writer};
}

}  // namespace

std::string missing_module(const std::string& errors) {
  constexpr std::string_view kComplaint = "ModuleNotFoundError: No module named '";
  const std::size_t at = errors.rfind(kComplaint);
  if (at == std::string::npos) return "";
  const std::size_t start = at + kComplaint.size();
  return errors.substr(start, errors.find_first_of("'./", start) - start);
}

std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         std::vector<std::string>& passed_over) {
  std::vector<Submission> found;
  std::map<std::string, int> uses;
  for (const std::string& path : paths) {
    if (access(path.c_str(), F_OK) != 0) throw_io_error("open", path);
    for (const fs::path& file :
         fs::is_directory(path) ? programs_in(path, passed_over) : std::vector<fs::path>{path}) {
      const fs::path inner = file.lexically_relative(path);
      found.push_back(
          {file, file.filename(), inner.has_parent_path() ? path / *inner.begin() : ""});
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
  if (language == nullptr && fs::path(submission.path).has_extension() &&
      !starts_like_program(submission.path)) {
    submission.verdict = Verdict::not_judged;
    submission.error = fmt::format(
        "firenet cannot build {} files; compile it yourself and grade the program, or give the "
        "command that runs it to 'firenet judge -- COMMAND'",
        fs::path(submission.path).extension().string());
    return;
  }
  try {
    Compiled compiled{{fs::path(".") / submission.path}, "", ""};
    if (language != nullptr) {
      submission.folder =
          std::make_unique<BuildFolder>(*language, submission.path, submission.sandbox);
      compiled = compile_program(*language, *submission.folder, submission.team, limits, progress);
    }
    submission.error = compiled.error;
    submission.standard = compiled.standard;
    submission.verdict = Verdict::compile_error;
    if (compiled.command.empty()) return;
    Launch launch{compiled.command, {kUnicodeLocale}, "", submission.sandbox};
    if (launch.sandbox && submission.folder)
      launch.sandbox->readable.push_back(submission.folder->path());
    const JudgedProgram judged = judged_in_own_folders(launch, limits, writer, language);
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
