// The man page and the completion are made from this text, and rely on its layout.
#include "cli/help.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "boards/measure/measure.hpp"
#include "boards/space/families.hpp"
#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"

namespace firenet::cli {
namespace {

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

}  // namespace

std::string help_text(const Command& command, const std::string& path) {
  const auto is_in = [](const Options& group, const Option* option) {
    return std::ranges::count(group, option) != 0;
  };
  const bool has_space = is_in(command.options, &kSizes);
  std::string commands;
  for (const Command& sub : command.subcommands) commands += entry(sub.name, sub.summary);
  std::string operands;
  std::string space;
  std::string problem;
  std::string others;
  for (const Option* option : command.options) {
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
  return fmt::format("Usage: {}{}\n\n{}.\n", path, synopsis(command), command.summary) +
         section("Commands", commands) + section("Arguments", operands) +
         section("Which boards", space) + section("Their format", problem) +
         section("Options", others) + (names_measures ? families_and_measures(command) : "") +
         section("Examples", fmt::format("  {}\n", fmt::join(command.examples, "\n  ")));
}

std::optional<std::string> nearest_name(const std::string& word, const Command& command) {
  std::vector<std::string> names = {"--help"};
  for (const Command& sub : command.subcommands) names.push_back(sub.name);
  for (const Option* option : command.options) names.push_back(option->name);
  if (!command.formats.empty()) names.push_back(kFormat.name);
  const auto distance = [&](const std::string& name) {
    return word.starts_with(name) && word.size() > name.size() + 2 ? 2 : edit_distance(word, name);
  };
  const std::string nearest = std::ranges::min(names, {}, distance);
  return distance(nearest) <= 2 ? std::optional(nearest) : std::nullopt;
}

}  // namespace firenet::cli
