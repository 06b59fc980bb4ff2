#include <set>
#include <sstream>
#include <unistd.h>

#include "base/system/program.hpp"
#include "commands/grade/grade.hpp"

namespace firenet {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSystem = {"/bin",   "/etc",      "/lib",        "/lib32",
                                "/lib64", "/proc",     "/sbin",       "/sys",
                                "/usr",   "/dev/zero", "/dev/random", "/dev/urandom"};
// The prefix of a toolchain can be a home folder, or hold passwords, so only these parts of it
// count.
constexpr std::array kPartsOfPrefix = {"bin",   "conf",    "include",   "lib",
                                       "lib64", "libexec", "pyvenv.cfg"};
// The folders in these are passed on, since a cluster's modules set up a compiler by them.
constexpr std::array kPathVariables = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                       "LIBRARY_PATH", "LD_LIBRARY_PATH"};

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Words split_at(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string variable_or(const char* name, const std::string& otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

// Gathers the sandbox that all submissions share.
class Toolchains {
 public:
  Toolchains(const Words& graded, const Progress& progress) : progress_(progress) {
    for (const std::string& path : graded) hidden_.push_back(real_path(path));
    hidden_.insert(hidden_.end(), {"/usr/src", real_path(temporary_parent())});
    if (const std::string home = variable_or("HOME"); !home.empty())
      hidden_.push_back(real_path(home));
    for (const char* path : kSystem) allow(path);
    allow_prefix(variable_or("CONDA_PREFIX"));
    for (const char* name : kPathVariables) pass_on(name);
  }

  void add_for(const Submission& submission) {
    const Language* language = language_of(submission.path);
    if (language == nullptr)
      return add_command(fs::path(interpreter_of(submission.path)).filename());
    const Words compiler = compiler_of(*language);
    if (language->kind == Language::Kind::rust && !seen_.contains(compiler[0])) add_rust(compiler);
    // A word after the first can be the compiler behind a cache, a source, or a folder of headers.
    add_command(compiler[0]);
    for (const std::string& word : std::span(compiler).subspan(1)) {
      if (word.starts_with("-I") || word.starts_with("-L")) allow(word.substr(2));
      if (word.starts_with('-')) continue;
      allow(word);
      add_command(word);
    }
    if (language->kind == Language::Kind::java) add_command("java");
  }

  // Its PATH has the folders of the teacher's that it may read. The last has firenet itself, which
  // a script may call.
  Sandbox finish(const Words& allowed) && {
    for (const std::string& path : allowed) {
      readable_.insert(real_path(path));
      // Python looks through a folder before it opens a module there.
      if (!fs::is_directory(path)) sandbox_.listable.push_back(real_path(path).parent_path());
    }
    for (const std::string& folder : split_at(variable_or("PATH", "/usr/bin:/bin"), ':')) {
      const auto holds_it = [&](const fs::path& root) {
        return is_within(real_path(folder), root);
      };
      if (folder.starts_with('/') && std::ranges::any_of(readable_, holds_it))
        path_.push_back(folder);
    }
    const fs::path firenet = real_path("/proc/self/exe");
    readable_.insert(firenet);
    path_.push_back(firenet.parent_path());
    sandbox_.readable.assign(readable_.begin(), readable_.end());
    sandbox_.variables.push_back(fmt::format("PATH={}", fmt::join(path_, ":")));
    return std::move(sandbox_);
  }

 private:
  // Of a folder that holds something hidden, only the rest is allowed.
  void allow(const fs::path& given) {
    const fs::path path = real_path(given);
    if (given.empty() || !fs::exists(path) || std::ranges::count(hidden_, path) != 0) return;
    const auto holds = [&](const fs::path& hidden) {
      return is_within(hidden, path) && fs::exists(hidden);
    };
    if (std::ranges::none_of(hidden_, holds)) {
      readable_.insert(path);
      return;
    }
    for (std::error_code ignored; const auto& entry : fs::directory_iterator(path, ignored)) {
      if (!entry.is_symlink()) allow(entry.path());
    }
  }

  void allow_prefix(const fs::path& prefix) {
    if (prefix.empty()) return;
    for (const char* part : kPartsOfPrefix) allow(prefix / part);
    // A compiler of conda has its own C library, in a folder such as x86_64-conda-linux-gnu.
    for (std::error_code ignored; const auto& entry : fs::directory_iterator(prefix, ignored)) {
      if (entry.path().filename().string().ends_with("-linux-gnu")) allow(entry.path());
    }
  }

  void pass_on(const char* name) {
    Words folders = split_at(variable_or(name), ':');
    std::erase(folders, "");
    for (std::string& folder : folders) allow(folder = real_path(folder));
    if (!folders.empty())
      sandbox_.variables.push_back(fmt::format("{}={}", name, fmt::join(folders, ":")));
  }

  void add_command(const std::string& name) {
    if (name.empty() || !seen_.insert(name).second) return;
    if (name == "python3" || name == "python") return add_python(name);
    const std::optional<std::string> found = search_path(name);
    if (!found) return;
    allow(*found);
    for (const fs::path& file : {fs::absolute(*found), real_path(*found)}) {
      if (file.parent_path().filename() == "bin") allow_prefix(file.parent_path().parent_path());
    }
  }

  // The interpreter is started directly, since a shim such as pyenv's needs the teacher's files.
  void add_python(const std::string& name) {
    const Words paths = lines_of(
        {name, "-I", "-c",
         "import sys; print(sys.executable, sys.prefix, sys.base_prefix, *sys.path, sep='\\n')"});
    if (paths.size() < 3) return;
    sandbox_.programs[name] = paths[0];
    path_.push_back(fs::path(paths[0]).parent_path());
    allow_prefix(paths[1]);
    allow_prefix(paths[2]);
    for (const std::string& folder : std::span(paths).subspan(3)) allow(folder);
  }

  // rustup starts the compiler that these variables name, and that links with cc.
  void add_rust(Words compiler) {
    compiler.insert(compiler.end(), {"--print", "sysroot"});
    const Words sysroot = lines_of(compiler);
    if (sysroot.empty()) return;
    allow_prefix(sysroot[0]);
    const std::string rustup = variable_or("RUSTUP_HOME", variable_or("HOME") + "/.rustup");
    allow(rustup);
    sandbox_.variables.insert(sandbox_.variables.end(),
                              {"RUSTUP_HOME=" + rustup, "RUSTUP_TOOLCHAIN=" + sysroot[0]});
    add_command("cc");
  }

  // None if the command is missing or fails. The build of a submission then says so.
  Words lines_of(const Words& command) const {
    try {
      const Run run = Program({command}, {.seconds = 60}).run("", 1 << 16, progress_);
      return run.outcome.code == 0 ? split_at(run.output, '\n') : Words();
    } catch (const InputError&) {
      return {};
    }
  }

  const Progress& progress_;
  std::vector<fs::path> hidden_;
  std::set<fs::path> readable_;
  std::set<std::string> seen_;  // Commands.
  Words path_;
  Sandbox sandbox_;
};

}  // namespace

void give_sandboxes(std::vector<Submission>& submissions, const Words& graded, const Words& allowed,
                    const Progress& progress) {
  if (const std::string cause = why_no_sandbox(); !cause.empty()) {
    throw input_error(
        "the programs cannot be confined, since {}; <no_sandbox> runs them with all your rights",
        cause);
  }
  for (const std::string& path : allowed) {
    if (access(path.c_str(), F_OK) != 0) throw_io_error("open", path);
  }
  Toolchains toolchains(graded, progress);
  for (const Submission& submission : submissions) toolchains.add_for(submission);
  const Sandbox shared = std::move(toolchains).finish(allowed);
  for (Submission& submission : submissions) {
    Sandbox& own = submission.sandbox.emplace(shared);
    own.readable.push_back(
        fs::absolute(submission.team.empty() ? submission.path : submission.team));
  }
}

bool was_denied_a_file(const Submission& submission) {
  std::string errors = submission.error;
  if (submission.judgement) {
    for (const Failure& failure : submission.judgement->failures)
      errors += failure.trial.run.errors;
  }
  // Python does not see a module in a folder that it cannot read.
  const fs::path module = fs::path(submission.path).parent_path() / missing_module(errors);
  const bool lacks_neighbour =
      module.has_filename() && (fs::exists(module) || fs::exists(module.string() + ".py"));
  return lacks_neighbour || errors.find("Permission denied") != std::string::npos ||
         errors.find("AccessDenied") != std::string::npos ||
         errors.find("<no Python frame>") != std::string::npos;
}

}  // namespace firenet
