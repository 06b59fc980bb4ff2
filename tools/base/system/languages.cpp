#include "base/system/languages.hpp"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/system/program.hpp"

namespace firenet {
namespace {

constexpr RunLimits kCompilerLimits = {
    .seconds = 120, .bytes = std::uint64_t{4} << 30, .error_bytes = 1 << 20};

// The modules beside a program come last in the path, so that one student's random.py cannot break
// another's program.
constexpr const char* kPythonStart =
    "import sys; __file__ = sys.argv[0] = sys.argv.pop(); "
    "sys.path.append(__file__.rpartition('/')[0]); del sys; "
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

Language c_family(Language::Kind kind, const char* name, Words extensions, const char* compiler,
                  const char* variable, const char* standard, Words older_standards) {
  return {
      kind,
      name,
      std::move(extensions),
      compiler,
      variable,
      {standard, "-O2", "-DONLINE_JUDGE", "{source}", "-o", "{folder}/built", "-lm"},
      {"{folder}/built"},
      "int main(void) { return 0; }",
      // With -Bsymbolic, a global such as `link` is the plug-in's own, and not the C library's.
      {standard, "-O3", "-fPIC", "-shared", "-fno-semantic-interposition", "-Wl,-Bsymbolic",
       "-I{folder}", "-MMD", "-MF", "{folder}/built.d", "{source}", "-o", "{folder}/built", "-lm"},
      {"-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"},
      "",
      std::move(older_standards)};
}

const std::vector<Language>& languages() {
  using enum Language::Kind;
  static const std::vector<Language> all = {
      c_family(c, "C", {".c"}, "cc", "CC", "-std=gnu17", {"-std=gnu89"}),
      c_family(cpp, "C++", {".cpp", ".cc", ".cxx", ".c++", ".C"}, "c++", "CXX", "-std=gnu++20",
               {"-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98"}),
      {rust,
       "Rust",
       {".rs"},
       "rustc",
       "RUSTC",
       {"--edition=2021", "-O", "--crate-name=built", "{source}", "-o", "{folder}/built"},
       {"{folder}/built"},
       "fn main() {}",
       {"--edition=2021", "-Copt-level=3", "--crate-name=built", "--crate-type=cdylib",
        "--emit=link={folder}/built,dep-info={folder}/built.d", "--out-dir={folder}", "{source}"}},
      {java,
       "Java",
       {".java"},
       "javac",
       "",
       {"-J-XX:-UsePerfData", "-J-Duser.language=en", "-encoding", "UTF-8", "-cp", "{folder}", "-d",
        "{folder}", "{source}"},
       // With this NewRatio, one array can fill most of the heap.
       {"java", "-DONLINE_JUDGE=true", "-XX:+UseSerialGC", "-XX:NewRatio=8",
        "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-Xmx{mib}m", "-Xss256m",
        "-Djava.io.tmpdir=.", "-cp", "{folder}"},
       "class Main {}"},
      // Its compiler only checks the syntax.
      {python,
       "Python",
       {".py"},
       "python3",
       "",
       {"-I", "-c", "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
        "{source}"},
       {"python3", "-B", "-I", "-c", kPythonStart, "{source}"},
       "pass",
       {},
       {},
       "python3"}};
  return all;
}

// What a flag sets, if two flags can contradict each other about it: "-O" for -O2.
std::string setting_of(std::string flag) {
  if (flag.starts_with("-O") || flag.find("opt-level=") != std::string::npos) return "-O";
  if (flag == "-ansi" || flag.starts_with("-std=") || flag.starts_with("--std")) return "-std";
  if (flag.starts_with("-fno-")) flag.erase(2, 3);
  if (flag.starts_with("-fsanitize")) return "";  // These add up.
  if (flag.starts_with("-U")) flag[1] = 'D';
  const bool is_setting =
      flag.starts_with("-f") || flag.starts_with("-D") || flag.starts_with("--edition");
  return is_setting ? flag.substr(0, flag.find('=')) : "";
}

}  // namespace

const Language* language_of(const std::filesystem::path& file) {
  const std::string typed = file.extension();
  std::string lower = typed;
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const std::string& extension : {typed, lower}) {
    for (const Language& language : languages()) {
      if (std::ranges::count(language.extensions, extension) != 0) return &language;
    }
  }
  return nullptr;
}

// With an absolute path, a source can #include __FILE__, and run in any folder.
BuildFolder::BuildFolder(const Language& language, const std::filesystem::path& source,
                         std::optional<Sandbox> sandbox)
    : language_(language),
      source_(language.interpreter.empty()
                  ? std::filesystem::absolute(source)
                  : std::filesystem::weakly_canonical(std::filesystem::absolute(source))),
      sandbox_(std::move(sandbox)) {
  if (sandbox_) sandbox_->writable = path();
  const std::string text = File::open_for_reading(source).read_all(std::size_t{1} << 28);
  if (!language.library_flags.empty()) require_runnable_folder();
  // Compilers go by the extension.
  if (language.interpreter.empty() &&
      std::ranges::count(language.extensions, source.extension().string()) == 0)
    replace_source("source" + language.extensions[0], text);
}

void BuildFolder::replace_source(const std::string& name, std::string_view text) {
  source_ = path() / name;
  const File file(open(source_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), source_);
  if (!file.is_open()) throw_io_error("write", file.name());
  file.write_all(text);
}

Words compiler_of(const Language& language) {
  const char* chosen = std::getenv(language.compiler_variable.c_str());
  std::istringstream stream(chosen != nullptr ? chosen : "");
  const Words words(std::istream_iterator<std::string>(stream), {});
  return words.empty() ? Words{language.compiler} : words;
}

Words BuildFolder::expand(Words words, std::uint64_t memory_bytes) const {
  for (std::string& word : words) {
    word = fmt::format(fmt::runtime(word), fmt::arg("source", source_.string()),
                       fmt::arg("folder", path().string()),
                       fmt::arg("mib", std::max<std::uint64_t>(8, (memory_bytes >> 20) * 3 / 4)));
  }
  return words;
}

Words BuildFolder::command_with(const Words& flags) const {
  const Words users = compiler();
  Words command = users;
  for (const std::string& flag : expand(flags, 0)) {
    const std::string setting = flag.starts_with('-') ? setting_of(flag) : "";
    if (setting.empty() || std::ranges::count(users, setting, setting_of) == 0)
      command.push_back(flag);
  }
  return command;
}

Build BuildFolder::compile(const Words& command, const Progress& progress, Words variables) const {
  variables.push_back("TMPDIR=" + path().string());  // A compiler that is killed leaves its files.
  if (language_.kind == Language::Kind::java) variables.emplace_back(kUnicodeLocale);
  try {
    const Run run = Program({command, variables, "", sandbox_}, kCompilerLimits)
                        .run("", kCompilerLimits.error_bytes, progress);
    const bool has_exited = run.outcome.ending == Ending::exited;
    if (!has_exited || run.outcome.code != 0) blame_full_disk(run.errors);
    return {has_exited && run.outcome.code == 0, has_exited, run.output,
            run.errors +
                (has_exited ? "" : "The compiler crashed, or took too long or too much memory.\n")};
  } catch (const InputError& error) {
    const std::string& variable = language_.compiler_variable;
    throw input_error("{}; install it for {}{}", error.what(), language_.name,
                      variable.empty() ? "" : ", or name another compiler in " + variable);
  }
}

Words BuildFolder::run_command(std::uint64_t memory_bytes) const {
  return expand(language_.run, memory_bytes);
}

}  // namespace firenet
