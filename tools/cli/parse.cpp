// CLI11 splits the words. Values stay text, since it reads 010 as 8 and -1 as 2^64 - 1; each option
// parses its own.
#include <algorithm>
#include <numeric>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "base/system/machine.hpp"
#include "boards/measure/measure.hpp"
#include "boards/space/families.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

// The man page and the completion are made from this text, and rely on its layout.

std::string entry(const std::string& name, const std::string& help) {
  return fmt::format("  {:<21}  {}\n", name, help);
}

std::string entry(const Option& option) {
  return entry((option.name == kOutput.name ? "-o, " : "") + option.name +
                   (option.value.empty() ? "" : " " + option.value),
               option.help);
}

std::string synopsis(const Command& command) {
  std::string text = command.subcommands.empty() ? "" : " COMMAND";
  std::string program;
  for (const Option* operand : command.options) {
    if (!operand->is_operand()) continue;
    const std::string name = operand->name + (operand->repeats ? "..." : "");
    if (operand == &kProgram) {
      program = " -- " + name;
    } else {
      text += operand->required ? " " + name : fmt::format(" [{}]", name);
    }
  }
  return text + " [OPTION...]" + program;
}

std::string section(std::string_view title, const std::string& entries) {
  return entries.empty() ? "" : fmt::format("\n{}:\n{}", title, entries);
}

// Only one command lists them.
std::string families_and_measures(const Command& command) {
  if (command.name != "survey")
    return "\n'firenet survey --help' lists the families and the measures.\n";
  std::string of_families;
  for (const Family& family : families()) of_families += entry(family.name, family.help);
  std::string of_measures;
  for (const Measure& measure : measures()) of_measures += entry(measure.name, measure.help);
  of_measures += entry("steps:NAME", "The basic blocks that the C or C++ plug-in NAME executes");
  return section("Families", of_families) + section("Measures", of_measures);
}

// Levenshtein's.
std::size_t edit_distance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// `path` is the words that lead to the command, such as "firenet table build".
std::string help_text(const Command& command, const std::string& path) {
  const auto is_in = [](const Options& group, const Option* option) {
    return std::ranges::count(group, option) != 0;
  };
  const bool has_space = is_in(command.options, &kSizes);
  std::string commands;
  for (const Command& sub : command.subcommands) {
    if (commands.empty() || !sub.heading.empty())
      commands += fmt::format("\n{}:\n", sub.heading.empty() ? "Commands" : sub.heading);
    commands += entry(sub.name, sub.summary);
  }
  std::string operands;
  std::string space;
  std::string problem;
  std::string others;
  for (const Option* option : command.options) {
    if (is_in(command.refused, option)) continue;
    std::string& list = option->is_operand()                        ? operands
                        : has_space && is_in(space_flags(), option) ? space
                        : is_in(problem_options(), option)          ? problem
                                                                    : others;
    list += entry(*option);
  }
  if (!command.formats.empty()) {
    others += entry("--format FORMAT",
                    fmt::format("One of {} (default: by the name of the output, or {})",
                                fmt::join(command.formats, ", "), command.formats[0]));
  }
  others += entry("-h, --help", "Print this help");
  if (path == command.name) others += entry("--version", "Print the version");
  const bool names_measures = has_space || is_in(command.options, &kMeasures) ||
                              is_in(command.options, &measure_plugin_flag());
  return fmt::format("Usage: {}{}\n\n{}.\n", path, synopsis(command), command.summary) + commands +
         section("Arguments", operands) + section("Which boards", space) +
         section("Format of the boards", problem) + section("Options", others) +
         (names_measures ? families_and_measures(command) : "") +
         section("Examples", fmt::format("  {}\n", fmt::join(command.examples, "\n  ")));
}

// The subcommand or option that a mistyped word is close to, if any is.
std::optional<std::string> nearest_name(const std::string& word, const Command& command) {
  std::vector<std::string> names = {"--help"};
  for (const Command& sub : command.subcommands) names.push_back(sub.name);
  for (const Option* option : command.options) names.push_back(option->name);
  if (!command.formats.empty()) names.push_back(kFormat.name);
  const auto distance = [&](const std::string& name) {
    return word.starts_with(name) && word.size() > name.size() + 2 ? 2 : edit_distance(word, name);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  return distance(nearest) <= 2 && nearest != word ? std::optional(nearest) : std::nullopt;
}

[[noreturn]] void reject(std::string_view cause, const std::string& path) {
  throw input_error("{}; see '{} --help'", cause, path);
}

[[noreturn]] void reject_word(const std::string& word, const Command& command,
                              const std::string& path) {
  const bool is_option = word.size() > 1 && word[0] == '-';
  if (!is_option && command.subcommands.empty())
    reject(fmt::format("unexpected argument '{}'", word), path);
  const std::string cause = fmt::format("unknown {} '{}'", is_option ? "option" : "command", word);
  if (word.starts_with("--benchmark_") && command.name == "bench") {
    throw input_error(
        "{}; of the flags of Google Benchmark, only --benchmark_filter is taken. Write "
        "--repetitions N, -o FILE and --format FORMAT for their like",
        cause);
  }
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
  return app.add_option(names)->take_all();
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
    if (!option->repeats && !option->value.empty() && found->results().size() > 1)
      reject(option->name + " takes one value, and is given more than once", path);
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
