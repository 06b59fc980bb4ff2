#include "cli/measure_options.hpp"

#include <algorithm>

#include "cli/judge_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "engine/plugin/measures.hpp"

namespace firenet::cli {
namespace {

// The judge's limits are those of its program. They can only raise those of a measure.
RunLimits measure_limits_of(const Arguments& arguments) {
  if (arguments.takes(kPluginSeconds)) return plugin_limits_of(arguments);
  const RunLimits usual = default_plugin_limits(context_of(arguments).threads);
  const RunLimits of_program = run_limits_of(arguments);
  return {std::max(usual.seconds, of_program.seconds), std::max(usual.bytes, of_program.bytes)};
}

// Whether one of the options has it: alone, in a list, or in a condition.
bool names_measure(const Arguments& arguments, const Options& users, const std::string& name) {
  return std::ranges::any_of(users, [&](const Option* user) {
    return std::ranges::any_of(arguments.texts(*user), [&](const std::string& text) {
      return text.substr(0, text.rfind('=')) == name ||
             std::ranges::count(split_at_commas(text, {name}), name) != 0;
    });
  });
}

std::vector<Measure> load_own(const Arguments& arguments, const std::vector<std::string>& more,
                              const std::function<bool(const std::string&)>& is_named,
                              const std::function<std::string(const std::string&)>& advice) {
  std::vector<std::string> paths = arguments.texts(measure_plugin_flag());
  if (std::ranges::count(paths, "") != 0)
    throw InputError("--measure-plugin needs the name of a file");
  std::ranges::copy(more, std::back_inserter(paths));
  const RunLimits limits = measure_limits_of(arguments);
  if (paths.empty()) return {};
  for (const std::string& name : plugin_names(paths)) {
    if (is_named("steps") && !is_named(name) &&
        std::ranges::count(plugin_names(paths), "steps") == 0)
      throw input_error("steps are those of one plug-in; write steps:{} for them", name);
    if (!is_named(name) && !is_named(std::string(kStepsPrefix) + name))
      throw input_error("nothing uses the plug-in {}; {}, or leave it out", name, advice(name));
  }
  return load_measures(paths, limits, is_named, context_of(arguments));
}

}  // namespace

const Option& measure_plugin_flag() { return space_option("measure_plugin"); }

std::vector<Measure> load_own_measures(const Arguments& arguments,
                                       const std::vector<std::string>& more) {
  Options users = arguments.options();
  std::erase_if(users, [](const Option* option) { return option->role != Role::measures; });
  std::vector<std::string> flags;
  for (const Option* user : users) flags.push_back(user->name);
  return load_own(
      arguments, more,
      [&](const std::string& name) { return names_measure(arguments, users, name); },
      [&](const std::string& name) {
        // Where --plugin is no measure, it is a solver.
        const bool takes_solver = arguments.takes(kSolvers) || arguments.takes(kTable);
        return fmt::format("{}write {} or steps:{} in {}",
                           takes_solver ? "give a solver as --plugin, " : "", name, name,
                           fmt::join(flags, " or "));
      });
}

std::vector<Measure> own_measures_for(const Arguments& arguments, const std::string& wanted) {
  return load_own(
      arguments, {}, [&](const std::string& name) { return name == wanted; },
      [&](const std::string&) { return "rename its file, since the measure is " + wanted; });
}

Sheet sheet_of(const Arguments& arguments, const std::vector<Measure>& own,
               const std::string& usual_caption) {
  for (const Option* option : Options{&kCaption, &kPlain}) {
    if (arguments.has(*option) && format_of(arguments) != "svg")
      throw input_error("{} needs --format svg", option->name);
  }
  return {find_measure(arguments.get(kCaption).value_or(usual_caption), own),
          arguments.has(kPlain) ? Picture::Style::plain : Picture::Style::colour};
}

}  // namespace firenet::cli
