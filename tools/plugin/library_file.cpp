#include "plugin/library_file.hpp"

#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <xxhash.h>

#include <firenet/error.hpp>

#include "system/languages.hpp"
#include "system/mapping.hpp"

namespace firenet {
namespace {

// So that the header can be included however firenet was installed.
constexpr std::string_view kPluginHeader =
#include <plugin_header.inc>
    ;

std::uint64_t hash_on(std::uint64_t hash, std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
}

// The files after the colon in the first rule of a makefile.
Words prerequisites(const std::string& rules) {
  Words files(1);
  for (std::size_t at = rules.find(": ") + 1; at < rules.size() && rules[at] != '\n'; ++at) {
    const bool is_escape =
        rules[at] == '\\' ? std::string_view(" #\n").find(rules[at + 1]) != std::string_view::npos
                          : rules[at] == '$' && rules[at + 1] == '$';
    if (is_escape) ++at;
    if (rules[at] == (is_escape ? '\n' : ' ')) {
      files.emplace_back();
    } else {
      files.back() += rules[at];
    }
  }
  std::erase(files, "");
  return files;
}

// Neither the compiler nor the place of the files counts, so that two nodes agree.
std::uint64_t hash_of_sources(const BuildFolder& folder) {
  std::uint64_t hash = 0;
  for (std::string before; const std::string& word : folder.compiler()) {
    const bool defines =
        word.starts_with("-D") || word.starts_with("-U") || before == "-D" || before == "-U";
    if (defines) hash = hash_on(hash, word);
    before = word;
  }
  const File rules = File::open_for_reading(folder.path() / "built.d");
  for (const std::string& source : prerequisites(std::string(Mapping(rules).bytes()))) {
    if (source.ends_with("firenet/plugin.h")) continue;
    hash = hash_on(hash, Mapping(File::open_for_reading(source)).bytes());
  }
  return hash;
}

}  // namespace

LibraryFile library_of(const std::string& path, const Remarks& remarks, const Progress& progress) {
  const Language* language = language_of(path);
  if (language == nullptr) {
    File file = File::open_for_reading(path);
    const std::uint64_t hash = hash_on(0, Mapping(file).bytes());
    return {std::move(file), std::filesystem::absolute(path), fmt::format("{:016x}", hash)};
  }
  if (language->library_flags.empty()) {
    throw InputError(fmt::format(
        "{0} is {1}, and a plug-in is C, C++ or Rust; 'firenet grade {0}' judges it as a program",
        path, language->name));
  }
  const BuildFolder folder(*language, path);
  std::filesystem::create_directory(folder.path() / "firenet");
  std::ofstream(folder.path() / "firenet" / "plugin.h") << kPluginHeader;
  const Build build = folder.compile(language->library_flags, progress);
  std::istringstream messages(build.messages);
  for (std::string line; std::getline(messages, line);) remarks(line);
  if (!build.succeeded)
    throw InputError(fmt::format("{} does not compile; the compiler's messages are above", path));
  return {File::open_for_reading(folder.path() / "built"), "",
          fmt::format("{:016x}", hash_of_sources(folder))};
}

}  // namespace firenet
