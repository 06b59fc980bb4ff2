// CLI11 splits the words. Values stay text, since it reads 010 as 8 and -1 as 2^64 - 1; each option
// parses its own.
#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/system/machine.hpp"
#include "cli/common_options.hpp"
#include "cli/help.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

[[noreturn]] void reject(std::string_view cause, const std::string& path) {
  throw input_error("{}; see '{} --help'", cause, path);
}

[[noreturn]] void reject_word(const std::string& word, const Command& command,
                              const std::string& path) {
  const bool is_option = word.size() > 1 && word[0] == '-';
  if (!is_option && command.subcommands.empty())
    reject(fmt::format("unexpected argument '{}'", word), path);
  const std::string cause = fmt::format("unknown {} '{}'", is_option ? "option" : "command", word);
  if (const auto meant = nearest_name(word, command))
    throw input_error("{}; did you mean '{}'?", cause, *meant);
  reject(cause, path);
}

CLI::Option* declare(const Option& option, CLI::App& app) {
  const std::string names = option.name == kOutput.name ? "-o," + option.name : option.name;
  if (option.is_operand()) {
    CLI::Option* added = app.add_option(names);
    return option.repeats ? added->expected(1, -1)->allow_extra_args() : added;
  }
  if (option.value.empty()) return app.add_flag(names)->disable_flag_override();
  return option.repeats ? app.add_option(names)->take_all() : app.add_option(names);
}

// Takes the words after "--" out, if they are a program.
void take_program(const Command& command, std::vector<std::string>& words, const std::string& path,
                  Arguments& arguments) {
  const auto dashes = std::ranges::find(words, "--");
  const bool has_more = dashes != words.end() && dashes + 1 != words.end();
  if (std::ranges::count(command.options, &kProgram) != 0) {
    if (!has_more) reject("the program is missing: write its command after --", path);
    arguments.set(kProgram, {dashes + 1, words.end()});
    words.erase(dashes, words.end());
  } else if (has_more && !command.instead_of_program.empty() && !std::isdigit(dashes[1][0])) {
    throw InputError(command.instead_of_program);
  }
}

bool asks_for_help(const std::vector<std::string>& words) {
  return std::any_of(words.begin(), std::ranges::find(words, "--"),
                     [](const std::string& word) { return word == "--help" || word == "-h"; });
}

}  // namespace

Arguments parse_arguments(const Command& command, std::vector<std::string> words,
                          const std::string& path) {
  Arguments arguments;
  take_program(command, words, path, arguments);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();  // So that the error can say what they are.
  std::vector<std::pair<const Option*, const CLI::Option*>> declared;
  for (const Option* option : command.options) {
    if (option != &kProgram) declared.emplace_back(option, declare(*option, app));
  }
  if (!command.formats.empty()) declared.emplace_back(&kFormat, declare(kFormat, app));
  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::Error& error) {
    reject(error.what(), path);
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") reject_word(word, command, path);
  }
  for (const auto& [option, found] : declared) {
    if (option->required && found->empty()) reject(option->name + " is missing", path);
    arguments.set(*option, found->results());
  }
  return arguments;
}

ExitCode parse_and_run(const Command& root, std::vector<std::string> words) {
  if (!words.empty() && words[0] == "--version") {
    print("-", fmt::format("{} {}\n", root.name, version()));
    return kSuccess;
  }
  const Command* command = &root;
  std::string path = root.name;
  bool wants_help = asks_for_help(words);
  for (; !command->run && !words.empty(); words.erase(words.begin())) {
    const auto sub = std::ranges::find(command->subcommands, words[0], &Command::name);
    if (sub != command->subcommands.end()) {
      command = &*sub;
      path += ' ' + sub->name;
    } else if (words[0] == "help" || asks_for_help({words[0]})) {
      wants_help = true;
    } else {
      reject_word(words[0], *command, path);
    }
  }
  if (wants_help) {
    print("-", help_text(*command, path));
    return kSuccess;
  }
  if (!command->run) reject("a command is missing", path);
  Arguments arguments = parse_arguments(*command, std::move(words), path);
  arguments.claim_inputs();
  arguments.require_outputs_apart();
  settle_format(*command, arguments);
  return command->run(arguments);
}

}  // namespace firenet::cli
