// The languages of plug-ins and of graded programs, and how their source files are built.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/system/progress.hpp"
#include "base/system/sandbox.hpp"
#include "base/system/temporary.hpp"

namespace firenet {

using Words = std::vector<std::string>;

// In the words of a command, {source} is the file, {folder} a new folder to build in, and {mib}
// three quarters of the memory limit.
struct Language {
  enum class Kind { c, cpp, rust, java, python };

  Kind kind;
  std::string name;
  Words extensions;
  std::string compiler;
  std::string compiler_variable;  // The environment variable that names another, if there is one.
  Words program_flags;
  Words run;                 // For Java, the class follows.
  std::string least_source;  // What any working compiler builds.
  // They build {folder}/built, and list the files that went into it in {folder}/built.d. None if
  // the language has no plug-ins.
  Words library_flags = {};
  // In place of the optimisation of a plug-in, for --debug. None if the language has no such build.
  Words debug_flags = {};
  std::string interpreter = {};
  // Each may replace the first of the program_flags, for a source that needs it.
  Words older_standards = {};
};

// Without it, Java cannot name the file of a class whose name is not ASCII.
inline constexpr const char* kUnicodeLocale = "LC_ALL=C.UTF-8";

// By the extension. Null if it is none of theirs.
const Language* language_of(const std::filesystem::path& file);

// Its compiler, and any flags that its variable gives.
Words compiler_of(const Language& language);

struct Build {
  bool succeeded;
  bool has_exited;  // It did not crash, or pass a limit.
  std::string output;
  std::string errors;
};

// A temporary folder in which one source file is built. It is removed with this object.
class BuildFolder {
 public:
  // With a sandbox, each command is confined to that, and writes only in this folder.
  BuildFolder(const Language& language, const std::filesystem::path& source,
              std::optional<Sandbox> sandbox = std::nullopt);

  const std::filesystem::path& path() const { return folder_.path(); }
  const std::filesystem::path& source() const { return source_; }
  // Builds this text instead, from a file of that name in the folder.
  void replace_source(const std::string& name, std::string_view text);
  Words compiler() const { return compiler_of(language_); }
  // Those words, and then firenet's flags. Where both set the same thing, the user's flag stays.
  Words command_with(const Words& flags) const;
  // Runs such a command. Throws InputError if there is no compiler.
  Build compile(const Words& command, const Progress& progress, Words variables = {}) const;
  Words run_command(std::uint64_t memory_bytes) const;

 private:
  Words expand(Words words, std::uint64_t memory_bytes) const;

  const Language& language_;
  std::filesystem::path source_;
  TemporaryFolder folder_;
  std::optional<Sandbox> sandbox_;
};

}  // namespace firenet
