#include "base/system/program.hpp"

#include <array>
#include <cstdlib>
#include <fstream>
#include <poll.h>
#include <sstream>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "base/system/languages.hpp"
#include "base/system/message.hpp"
#include "base/system/process.hpp"

namespace firenet {
namespace {

// Not execvp(), which hands a file that it cannot run to a shell.

bool is_runnable(const std::string& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0;
}

std::string first_line_of(const std::string& file) {
  std::array<char, 256> line{};
  std::ifstream(file).get(line.data(), line.size());
  return line.data();
}

// Empty if nothing is wrong with a "#!" line.
std::string interpreter_fault(const std::string& file) {
  if (first_line_of(file).ends_with('\r')) {
    return "its first line ends in a carriage return (CR), as Windows saves it; save it with Unix "
           "line ends, or put its interpreter first";
  }
  const std::string interpreter = interpreter_of(file);
  if (search_path(interpreter)) return "";
  return fmt::format("its first line asks for the interpreter {}, which is not installed",
                     interpreter);
}

// Empty if nothing is wrong with the file.
std::string file_fault(const std::string& file) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (error) return error.message();
  if (is_directory(status))
    return fmt::format("it is a folder; 'firenet grade {}' judges the programs in one", file);
  const std::string line = is_regular_file(status) ? first_line_of(file) : "";
  const bool is_script = line.starts_with("#!");
  if (const Language* language = language_of(file); language != nullptr && !is_script) {
    return fmt::format("it is {} source; {}, or use 'firenet grade {}'", language->name,
                       language->interpreter.empty()
                           ? "compile it first"
                           : fmt::format("put {} before it", language->interpreter),
                       file);
  }
  if (!is_runnable(file) && !starts_like_program(file))
    return "Permission denied, and it is neither a program nor a script with a #! line; compile it "
           "first, or put its interpreter before it";
  if (!is_runnable(file))
    return fmt::format("Permission denied, as it lacks the run bit; 'chmod +x {}' sets that", file);
  return is_script ? interpreter_fault(file) : "";
}

}  // namespace

std::optional<std::string> search_path(const std::string& name) {
  if (name.find('/') != std::string::npos)
    return is_runnable(name) ? std::optional(name) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    if (is_runnable(file)) return file;
  }
  return std::nullopt;
}

std::string interpreter_of(const std::string& file) {
  const std::string line = first_line_of(file);
  if (!line.starts_with("#!")) return "";
  std::string interpreter;
  std::string argument;
  std::istringstream(line.substr(2)) >> interpreter >> argument;
  const bool is_env = interpreter.ends_with("/env") && !argument.empty() && argument[0] != '-' &&
                      argument.find('=') == std::string::npos;
  return is_env && is_runnable(interpreter) ? argument : interpreter;
}

bool starts_like_program(const std::string& file) {
  std::error_code ignored;
  const std::string line =
      std::filesystem::is_regular_file(file, ignored) ? first_line_of(file) : "";
  return line.starts_with("\177ELF") || line.starts_with("#!");
}

std::string find_executable(const std::string& name) {
  std::string file = search_path(name).value_or(name);
  std::error_code ignored;
  const bool has_place = file.find('/') != std::string::npos;
  std::string fault =
      has_place || std::filesystem::exists(name, ignored) ? file_fault(file) : "it is not in PATH";
  if (!has_place && fault.empty()) fault = "it is not in PATH; for the file here, write ./" + name;
  if (fault.empty()) return file;
  throw input_error("cannot start '{}': {}", name, fault);
}

namespace {

constexpr int kMillisecondsBetweenChecks = 50;

void read_ready(pollfd& wait, const File& file, std::string& text) {
  if (wait.revents == 0) return;
  std::array<char, 1 << 16> buffer;
  const std::size_t size = file.read_some(buffer);
  text.append(buffer.data(), size);
  if (size == 0) wait.fd = -1;
}

}  // namespace

Program::Program(Launch launch, RunLimits limits) : launch_(std::move(launch)), limits_(limits) {
  std::string& name = launch_.words[0];
  if (launch_.sandbox && launch_.sandbox->programs.contains(name))
    name = launch_.sandbox->programs[name];
  name = find_executable(name);
}

Run Program::run(std::string_view input, std::size_t output_limit, const Progress& progress) const {
  Link output_pipe = make_pipe();
  Link error_pipe = make_pipe();
  const Supervised process(launch_,
                           {file_in_memory(input).descriptor(), output_pipe.theirs.descriptor(),
                            error_pipe.theirs.descriptor()},
                           limits_);
  for (Link* pipe : {&output_pipe, &error_pipe}) pipe->theirs = File();

  Run run;
  std::array<pollfd, 3> waits = {{{output_pipe.ours.descriptor(), POLLIN, 0},
                                  {error_pipe.ours.descriptor(), POLLIN, 0},
                                  {process.descriptor(), POLLIN, 0}}};
  auto& [output, errors, end] = waits;
  // The outcome comes when every writer is dead, so the pipes then hold all that there will be.
  do {
    progress.check();
    if (poll(waits.data(), waits.size(), kMillisecondsBetweenChecks) <= 0) continue;
    read_ready(output, output_pipe.ours, run.output);
    read_ready(errors, error_pipe.ours, run.errors);
    run.errors.erase(0, run.errors.size() - std::min(run.errors.size(), limits_.error_bytes));
    if (run.output.size() > output_limit) {
      process.stop();
      output.fd = -1;
    }
  } while (end.revents == 0 || output.revents != 0 || errors.revents != 0);
  run.outcome = process.outcome();
  progress.check();  // The signal that stops firenet may have ended the program too.
  if (run.output.size() > output_limit) run.outcome.ending = Ending::stopped;
  if (run.outcome.ending == Ending::not_started && launch_.sandbox && run.outcome.code == EACCES) {
    throw WithMessage<IoError>(
        message("the sandbox does not let '{}' or its interpreter start; give the folder in which "
                "the interpreter is installed, above its bin and lib, as <allow_read=PATH>",
                launch_.words[0]));
  }
  if (run.outcome.ending == Ending::not_started) {
    throw input_error(
        "cannot start '{}': {}", launch_.words[0],
        std::generic_category().message(run.outcome.code) +
            (run.outcome.code == ENOEXEC
                 ? ", as it is neither a program for this machine nor a script with a #! line"
                 : ""));
  }
  return run;
}

}  // namespace firenet
