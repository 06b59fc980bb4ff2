#include "cli/options.hpp"

#include <filesystem>
#include <stdexcept>

#include "text/numbers.hpp"

namespace firenet::cli {
namespace {

// Writing to a device or a pipe replaces nothing.
bool would_replace(const std::string& written, const std::string& other) {
  namespace fs = std::filesystem;
  if (written.empty() || written == "-" || other.empty() || other == "-") return false;
  std::error_code ignored;
  if (fs::exists(written, ignored)) {
    return fs::is_regular_file(written, ignored) && fs::equivalent(written, other, ignored);
  }
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  return resolved(written) == resolved(other);
}

}  // namespace

Option flag(std::string name, std::string help) { return {std::move(name), "", std::move(help)}; }

Typed<std::string> text(Option option) {
  return {std::move(option), [](const std::string& typed, const std::string&) { return typed; }};
}

Typed<std::uint64_t> integer(Option option, std::uint64_t min, std::uint64_t max) {
  return {std::move(option), [=](const std::string& typed, const std::string& name) {
            return parse_integer(typed, name, min, max);
          }};
}

Typed<double> decimal(Option option, double min, double max) {
  return {std::move(option), [=](const std::string& typed, const std::string& name) {
            return parse_decimal(typed, name, min, max);
          }};
}

Options operator+(Options left, const Options& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

void Arguments::set(const Option& option, std::vector<std::string> texts) {
  texts_[&option] = std::move(texts);
}

const std::vector<std::string>& Arguments::texts(const Option& option) const {
  if (!takes(option)) throw std::logic_error("this command does not list " + option.name);
  return texts_.at(&option);
}

void Arguments::exclude(const Option& option, const Options& others) const {
  for (const Option* other : others) {
    if (has(option) && has(*other))
      throw input_error("{} does not combine with {}", option.name, other->name);
  }
}

void Arguments::require(const Option& option, const Option& other) const {
  if (has(option) && !has(other)) throw input_error("{} needs {}", option.name, other.name);
}

void Arguments::require_files_apart() const {
  std::vector<std::pair<std::string, std::string>> files = {{"/dev/stdin", "standard input"}};
  for (const Role role : {Role::input_file, Role::output_file}) {
    for (const auto& [option, paths] : texts_) {
      for (const std::string& path : option->role == role ? paths : std::vector<std::string>()) {
        const auto is_replaced = [&](const auto& file) { return would_replace(path, file.first); };
        const auto other =
            role == Role::output_file ? std::ranges::find_if(files, is_replaced) : files.end();
        if (other != files.end())
          throw input_error("{} would replace {}, which is also {}; give it another name",
                            option->name, path, other->second);
        files.emplace_back(path, option->name);
      }
    }
  }
}

}  // namespace firenet::cli
