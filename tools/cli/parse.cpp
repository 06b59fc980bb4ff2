// CLI11 splits the words and writes the help. Values stay text, since it reads 010 as 8 and -1 as
// 2^64 - 1; Arguments parses them.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <firenet/error.hpp>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "support/context.hpp"

namespace firenet::cli {
namespace {

class HelpFormatter final : public CLI::Formatter {
 public:
  explicit HelpFormatter(const Command& command) : command_(command) {}

  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode /*mode*/) const override {
    std::string text = fmt::format("Usage: {}{}\n\n{}.\n", name, synopsis(), command_.summary);
    if (!command_.subcommands.empty()) text += "\nCommands:\n";
    for (const Command& sub : command_.subcommands) text += entry(sub.name, sub.summary);
    if (!command_.operands.empty()) text += "\nArguments:\n";
    for (const Operand& operand : command_.operands) text += entry(operand.name, operand.help);
    text += "\nOptions:\n";
    for (const CLI::Option* option : app->get_options()) {
      if (!option->nonpositional()) continue;
      const std::string value = option->get_option_text();
      const std::string letter =
          option->get_snames().empty() ? "" : fmt::format("-{}, ", option->get_snames()[0]);
      text += entry(letter + option->get_name() + (value.empty() ? "" : " " + value),
                    option->get_description());
    }
    return text + fmt::format("\nExamples:\n  {}\n", fmt::join(command_.examples, "\n  "));
  }

 private:
  static std::string entry(const std::string& name, const std::string& help) {
    return fmt::format("  {:<19}  {}\n", name, help);
  }

  std::string synopsis() const {
    std::string text = command_.subcommands.empty() ? "" : " COMMAND";
    for (const Operand& operand : command_.operands) {
      const std::string name = operand.name + (operand.repeats ? "..." : "");
      text += operand.required ? " " + name : fmt::format(" [{}]", name);
    }
    return text + (command_.takes_program ? " [OPTION...] -- COMMAND..." : " [OPTION...]");
  }

  const Command& command_;
};

void declare(const Command& command, CLI::App& app) {
  app.formatter(std::make_shared<HelpFormatter>(command));
  app.set_help_flag("-h,--help", "Print this help");
  app.allow_extras();  // So that the error can say what they are.
  app.require_subcommand(0, command.subcommands.empty() ? 0 : 1);
  for (const Operand& operand : command.operands) {
    CLI::Option* added = app.add_option(operand.name);
    if (operand.repeats) added->expected(1, -1)->allow_extra_args();
  }
  for (const auto& [name, value, help] : command.options) {
    const std::string names = name == "--output" ? "-o," + name : name;
    CLI::Option* added = value.empty() ? app.add_flag(names)->disable_flag_override()
                                       : app.add_option(names)->option_text(value);
    added->description(help);
  }
  if (!command.formats.empty()) {
    app.add_option("--format")
        ->option_text("FORMAT")
        ->description(fmt::format("One of {} (default: {})", fmt::join(command.formats, ", "),
                                  command.formats[0]));
  }
  for (const Command& sub : command.subcommands) declare(sub, *app.add_subcommand(sub.name));
}

[[noreturn]] void reject(std::string_view cause, const std::string& path) {
  throw InputError(fmt::format("{}; see '{} --help'", cause, path));
}

void reject_extras(const Command& command, const CLI::App& app, const std::string& path) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (word.size() > 1 && word[0] == '-') reject(fmt::format("unknown option '{}'", word), path);
    if (command.run) reject(fmt::format("unexpected argument '{}'", word), path);
    reject(fmt::format("unknown command '{}'", word), path);
  }
}

ExitCode run(const Command& command, const CLI::App& app, const std::string& path,
             Arguments& arguments) {
  if (command.takes_program && !arguments.has("COMMAND")) {
    reject("the program is missing: write its command after --", path);
  }
  reject_extras(command, app, path);
  for (const Command& sub : command.subcommands) {
    if (app.got_subcommand(sub.name)) {
      return run(sub, *app.get_subcommand(sub.name), path + ' ' + sub.name, arguments);
    }
  }
  if (!command.run) reject("a command is missing", path);
  for (const CLI::Option* option : app.get_options()) {
    arguments.set(option->get_name(), option->results());
  }
  for (const Operand& operand : command.operands) {
    if (operand.required && !arguments.has(operand.name))
      reject(operand.name + " is missing", path);
  }
  if (arguments.has("--format") && std::ranges::count(command.formats, arguments.format()) == 0) {
    throw InputError(fmt::format("--format must be one of {}, not '{}'",
                                 fmt::join(command.formats, ", "), arguments.format()));
  }
  for (const char* input : {"FILE", "--table", "--input"})
    arguments.require_apart("--output", input);
  return command.run(arguments);
}

}  // namespace

ExitCode parse_and_run(const Command& root, std::vector<std::string> words) {
  Arguments arguments;
  const auto named =
      std::ranges::find(root.subcommands, words.empty() ? "" : words[0], &Command::name);
  const bool is_named = named != root.subcommands.end();
  if (const auto dashes = std::ranges::find(words, "--");
      is_named && named->takes_program && dashes != words.end()) {
    arguments.set("COMMAND", {dashes + 1, words.end()});
    words.erase(dashes, words.end());
  }

  CLI::App app("", root.name);
  declare(root, app);
  app.set_version_flag("--version", root.name + ' ' + version())->description("Print the version");
  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::CallForVersion& request) {
    print("-", request.what() + std::string("\n"));
    return kSuccess;
  } catch (const CLI::CallForHelp&) {
    print("-", app.help());
    return kSuccess;
  } catch (const CLI::Error& error) {
    reject(error.what(), is_named ? root.name + ' ' + named->name : root.name);
  }
  return run(root, app, root.name, arguments);
}

}  // namespace firenet::cli
