// Not execvp(), which hands a file that it cannot run to a shell.
#include "base/system/executable.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <unistd.h>

#include <fmt/format.h>

#include "base/system/languages.hpp"
#include "base/system/message.hpp"

namespace firenet {
namespace {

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

}  // namespace firenet
