#include "engine/plugin/fingerprint.hpp"

#include <cstdlib>
#include <filesystem>
#include <span>
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include "base/system/file.hpp"
#include "firenet/error.hpp"

namespace firenet {

namespace {

class Hash {
 public:
  void add(std::string_view bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
  }
  void add_files(const Words& paths) {
    for (const std::string& path : paths) {
      if (path.ends_with("firenet/plugin.h")) continue;
      add(File::open_for_reading(path).contents());
      files_.push_back(path);
    }
  }
  const Words& files() const { return files_; }
  std::string text() const { return fmt::format("{:016x}", value_); }

 private:
  std::uint64_t value_ = 0;
  Words files_;
};

// The files after the colon in one rule of a makefile, which `rules` then loses. rustc escapes
// nothing but spaces.
Words take_prerequisites(std::string_view& rules, bool is_rust) {
  const std::string_view escaped = is_rust ? " " : " \t#\n";
  Words files(1);
  std::size_t at = std::min(rules.find(": "), rules.size()) + 1;
  for (; at < rules.size() && rules[at] != '\n'; ++at) {
    const char next = at + 1 < rules.size() ? rules[at + 1] : '\0';
    const bool is_escape = rules[at] == '\\' ? escaped.find(next) != std::string_view::npos
                                             : !is_rust && rules[at] == '$' && next == '$';
    // Before a blank, a C compiler doubles the backslashes of a name.
    const std::size_t after = std::min(rules.find_first_not_of('\\', at), rules.size() - 1);
    const bool is_doubled = !is_rust && next == '\\' && rules[at] == '\\' &&
                            (rules[after] == ' ' || rules[after] == '\t');
    if (is_escape || is_doubled) ++at;
    if (rules[at] == (is_escape ? '\n' : ' ')) {
      files.emplace_back();
    } else {
      files.back() += rules[at];
    }
  }
  rules.remove_prefix(std::min(at + 1, rules.size()));
  std::erase(files, "");
  for (const std::string& file : files) {
    if (access(file.c_str(), F_OK) != 0)
      throw input_error(
          "the compiler lists {} among the files of the plug-in, and there is no such file; a line "
          "end or a backslash in a path can cause that, so rename or move it",
          file);
  }
  return files;
}

// Those of every source in the command. A compiler lists no header of the system, and takes those
// of C_INCLUDE_PATH and -isystem for such, so here their folders become ordinary ones.
Words sources_and_headers(const Language& language, const BuildFolder& folder,
                          const Progress& progress) {
  Words command =
      folder.command_with({language.library_flags[0], "-I{folder}", "-w", "-MM", "{source}"});
  std::erase_if(command, [](const std::string& word) { return word == "-MD" || word == "-MMD"; });
  for (std::string& word : command) {
    for (const std::string_view flag : {"-isystem", "-idirafter"}) {
      if (word.starts_with(flag)) word.replace(0, flag.size(), "-I");
    }
  }
  const std::string own_path =
      language.kind == Language::Kind::c ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH";
  Words paths;
  for (const char* variable : {"CPATH", own_path.c_str()}) {
    if (const char* path = std::getenv(variable)) paths.emplace_back(path);
  }
  const Build listing = folder.compile(
      command, progress, {own_path + '=', fmt::format("CPATH={}", fmt::join(paths, ":"))});
  if (!listing.succeeded || listing.output.empty())
    throw InputError("the compiler cannot list the headers of the plug-in: " +
                     listing.errors.substr(0, listing.errors.find('\n')));
  Words files;
  for (std::string_view rules = listing.output; !rules.empty();)
    std::ranges::copy(take_prerequisites(rules, false), std::back_inserter(files));
  return files;
}

// The words before the first flag name the compiler. A file counts by its contents.
void add_flags(const Words& compiler, Hash& hash) {
  bool is_compiler = true;
  for (const std::string& word : std::span(compiler).subspan(1)) {
    std::error_code ignored;
    const std::string file = word.substr(word.starts_with('@') ? 1 : 0);
    const bool is_file = std::filesystem::is_regular_file(file, ignored);
    is_compiler =
        is_compiler && !word.starts_with('-') && (!is_file || access(file.c_str(), X_OK) == 0);
    const bool is_place = word.starts_with("-I") || word.starts_with("-L") ||
                          word.starts_with("-isystem") ||
                          std::filesystem::is_directory(word, ignored);
    if (is_compiler || is_place) continue;
    if (is_file) hash.add_files({file});
    if (!is_file) hash.add(word);
  }
}

}  // namespace

Fingerprint fingerprint_of_library(std::string_view bytes) {
  Hash hash;
  hash.add(bytes);
  return {hash.text()};
}

Fingerprint fingerprint_of_build(const Language& language, const BuildFolder& folder, bool is_debug,
                                 Words& files, const Progress& progress) {
  Hash sources;
  for (std::string before; const std::string& word : folder.compiler()) {
    const bool defines =
        word.starts_with("-D") || word.starts_with("-U") || before == "-D" || before == "-U";
    if (defines) sources.add(word);
    before = word;
  }
  const bool is_rust = language.kind == Language::Kind::rust;
  const std::string listed = File::open_for_reading(folder.path() / "built.d").contents();
  std::string_view rules = listed;
  sources.add_files(take_prerequisites(rules, is_rust));

  Hash build = sources;
  add_flags(folder.compiler(), build);
  if (is_debug) build.add("--debug");
  if (!is_rust) build.add_files(sources_and_headers(language, folder, progress));
  files = build.files();
  return {sources.text(), build.text()};
}

// The flags for the processor at hand are left out, so that nodes with one compiler agree.
std::string version_of_compiler(const Language& language, const BuildFolder& folder,
                                const Progress& progress) {
  const char* kind = language.kind == Language::Kind::c ? "c" : "c++";
  Words command = folder.command_with(language.kind == Language::Kind::rust
                                          ? Words{"-vV"}
                                          : Words{"-w", "-dM", "-E", "-x", kind, "/dev/null"});
  std::erase_if(command, [](const std::string& word) { return word.ends_with("=native"); });
  Hash hash;
  hash.add(folder.compile(command, progress).output);
  return hash.text();
}

// A compiler's own macros give its version and its target, also under -march=native.
std::string fingerprint_of_compiler(const Language& language, const BuildFolder& folder,
                                    const Words& flags, const Progress& progress) {
  Hash hash;
  for (const std::string& flag : flags) hash.add(flag);
  const char* kind = language.kind == Language::Kind::c ? "c" : "c++";
  hash.add(
      folder.compile(folder.command_with({"-w", "-dM", "-E", "-x", kind, "/dev/null"}), progress)
          .output);
  return hash.text();
}

}  // namespace firenet
