#include "engine/plugin/library_file.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/stat.h>
#include <vector>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "base/system/checksum.hpp"
#include "base/system/languages.hpp"
#include "base/system/message.hpp"
#include "base/text/printable.hpp"

namespace firenet {

void FilesInUse::add(const std::string& path, std::map<std::string, FileClaim>& files) {
  const std::string whole = std::filesystem::absolute(path);
  const std::scoped_lock lock(mutex_);
  files.try_emplace(whole, whole, FileClaim::Use::read, "a file of a plug-in");
}

std::map<std::string, std::string> FilesInUse::checksums() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> checksums;
  std::vector<char> buffer(1 << 20);
  for (const auto& [path, claim] : read_) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    const File file = File::open_for_reading(path);
    Checksum checksum;
    while (const std::size_t size = file.read_some(buffer)) checksum.add({buffer.data(), size});
    checksums[printable(std::filesystem::path(path).filename().string())] += checksum.text();
  }
  return checksums;
}

namespace {

// So that the header can be included however firenet was installed.
constexpr std::string_view kPluginHeader =
#include <plugin_header.inc>
    ;

std::string sanitizer_libraries(const BuildFolder& folder, const Progress& progress) {
  std::string paths;
  for (const std::string name : {"libasan.so", "libubsan.so"}) {
    const std::string found =
        folder.compile(folder.command_with({"-print-file-name=" + name}), progress).output;
    if (!found.starts_with('/'))
      throw input_error("<debug> needs {}, which comes with gcc; install that", name);
    paths += found.substr(0, found.find('\n')) + ':';
  }
  return paths;
}

// Reports are made to be published, and the value of a macro can be a key.
void hide_macro_values(Words& command) {
  for (std::size_t i = 1; i < command.size(); ++i) {
    std::string& word = command[i];
    const bool defines = word.starts_with("-D") || word.starts_with("-Wp,") ||
                         word.starts_with("--cfg") || word.starts_with("--define") ||
                         command[i - 1] == "-D" || command[i - 1] == "--cfg";
    if (defines && word.find('=') != word.npos) word.replace(word.find('=') + 1, word.npos, "...");
  }
}

void hide_home_folder(Words& command) {
  const char* variable = std::getenv("HOME");
  std::string home = variable != nullptr ? variable : "";
  while (home.ends_with('/')) home.pop_back();
  if (home.empty()) return;
  for (std::string& word : command) {
    for (std::size_t at = 0; (at = word.find(home, at)) != word.npos; ++at) {
      const std::size_t end = at + home.size();
      if (end == word.size() || std::string_view("/,:").find(word[end]) != word.npos)
        word.replace(at, home.size(), "~");
    }
  }
}

// The command without the flags that only name files, and what the compiler calls itself.
std::string describe_build(const BuildFolder& folder, Words flags, const Progress& progress) {
  std::erase_if(flags, [](const std::string& flag) {
    return flag.find('{') != std::string::npos || flag == "-o" || flag.starts_with("-M");
  });
  const std::string version = folder.compile(folder.command_with({"--version"}), progress).output;
  Words command = folder.command_with(flags);
  hide_macro_values(command);
  hide_home_folder(command);
  return fmt::format("{} [{}]", fmt::join(command, " "), version.substr(0, version.find('\n')));
}

// "mine.c of 2026-03-01 12:00:00 UTC", which is the last change of any of its sources.
std::string origin_of(const std::string& path, const Words& sources) {
  std::time_t last = 0;
  for (const std::string& source : sources) {
    if (struct stat status{}; stat(source.c_str(), &status) == 0)
      last = std::max(last, status.st_mtime);
  }
  return fmt::format("{} of {:%F %T} UTC", std::filesystem::path(path).filename().string(),
                     fmt::gmtime(last));
}

// `compiler` is empty for a library.
auto surroundings_of(std::shared_ptr<const FilesInUse> files, std::string compiler) {
  return [files = std::move(files), compiler = std::move(compiler)] {
    std::map<std::string, std::string> checksums;
    if (!compiler.empty()) checksums["compiler"] = compiler;
    for (const auto& [name, checksum] : files->checksums()) checksums["file " + name] = checksum;
    return checksums;
  };
}

void require_countable(const std::string& path, const Language* language) {
  if (language != nullptr && !language->debug_flags.empty()) return;
  throw input_error(
      "steps are counted by a flag of the C and C++ compilers, and {} is {}; give a C or C++ "
      "source",
      path, language == nullptr ? "a library, which is built already" : language->name);
}

}  // namespace

LibraryFile library_of(const std::string& path, BuildFor purpose, const Context& context) {
  const Language* language = language_of(path);
  const bool is_debug = purpose == BuildFor::debugging;
  if (purpose == BuildFor::steps) require_countable(path, language);
  if (is_debug && (language == nullptr || language->debug_flags.empty()))
    throw input_error("<debug> builds a C or C++ source, and {} is none", path);
  const auto files = std::make_shared<FilesInUse>();
  files->add_source(path);
  if (language == nullptr) {
    File file = File::open_for_reading(path);
    Fingerprint fingerprint = fingerprint_of_library(file.contents());
    fingerprint.origin = origin_of(path, {path});
    fingerprint.surroundings = surroundings_of(files, "");
    return {std::move(file), std::filesystem::absolute(path), fingerprint, files,
            "given as a library, so its compiler is not known"};
  }
  if (language->library_flags.empty()) {
    throw InputError(fmt::format(
        "{0} is {1}, and a plug-in is C, C++ or Rust; 'firenet grade {0}' judges it as a program",
        path, language->name));
  }
  const BuildFolder folder(*language, path);
  std::filesystem::create_directory(folder.path() / "firenet");
  std::ofstream(folder.path() / "firenet" / "plugin.h") << kPluginHeader;
  Words flags = language->library_flags;
  if (is_debug) {
    std::erase(flags, "-O3");
    std::ranges::copy(language->debug_flags, std::back_inserter(flags));
  }
  if (purpose == BuildFor::steps)
    flags.insert(flags.end(), {"-fsanitize-coverage=trace-pc", "-fno-plt"});
  const Build build = folder.compile(folder.command_with(flags), context.progress);
  std::istringstream messages(build.output + build.errors);
  for (std::string line; std::getline(messages, line);) context.remarks({line});
  if (!build.succeeded)
    throw input_error("{} does not compile; the compiler's messages are above", path);
  Words sources;
  Fingerprint fingerprint =
      fingerprint_of_build(*language, folder, is_debug, sources, context.progress);
  for (const std::string& source : sources) files->add_source(source);
  fingerprint.origin = origin_of(path, sources);
  fingerprint.surroundings =
      surroundings_of(files, version_of_compiler(*language, folder, context.progress));
  if (purpose == BuildFor::steps)
    fingerprint.build += fingerprint_of_compiler(*language, folder, flags, context.progress);
  return {File::open_for_reading(folder.path() / "built"),
          "",
          fingerprint,
          files,
          describe_build(folder, flags, context.progress),
          is_debug ? sanitizer_libraries(folder, context.progress) : ""};
}

}  // namespace firenet
