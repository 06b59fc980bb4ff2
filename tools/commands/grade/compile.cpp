#include "commands/grade/compile.hpp"

#include <algorithm>
#include <sstream>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/text/decoder.hpp"

namespace firenet {
namespace {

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

}  // namespace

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

}  // namespace firenet
