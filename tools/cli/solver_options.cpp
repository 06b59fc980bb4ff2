#include "cli/solver_options.hpp"

#include <firenet/registry.hpp>

#include "base/system/threads.hpp"
#include "cli/measure_options.hpp"
#include "cli/terminal.hpp"
#include "commands/table/table.hpp"

namespace firenet::cli {
namespace {

void require_free_name(const std::string& name, const std::string& path) {
  const auto is_named = [&](const RegistryEntry& entry) { return entry.solver->name() == name; };
  if (name != "table" && name != "certificate" && std::ranges::none_of(registry(), is_named))
    return;
  throw input_error("a plug-in is named after its file, and the name {} is taken; rename {}", name,
                    path);
}

}  // namespace

RunLimits plugin_limits_of(const Arguments& arguments) {
  if (!arguments.has(measure_plugin_flag())) {
    const Option& wanted = arguments.takes(kPlugin) ? kPlugin : measure_plugin_flag();
    arguments.require(kPluginSeconds, wanted);
    arguments.require(kPluginMemory, wanted);
  }
  const RunLimits defaults = default_plugin_limits(context_of(arguments).threads);
  return {arguments.get(kPluginSeconds).value_or(defaults.seconds),
          arguments.get(kPluginMemory).value_or(defaults.bytes >> 20) << 20};
}

SolverFiles::SolverFiles(const Arguments& arguments) {
  const Context context = context_of(arguments);
  const RunLimits limits = plugin_limits_of(arguments);
  const bool is_debug = arguments.takes(kDebug) && arguments.has(kDebug);
  if (is_debug) arguments.require(kDebug, kPlugin);
  const std::vector<std::string>& paths = arguments.texts(kPlugin);
  const std::vector<std::string> names = plugin_names(paths);
  for (std::size_t i = 0; i < paths.size(); ++i) require_free_name(names[i], paths[i]);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    LibraryFile library =
        library_of(paths[i], is_debug ? BuildFor::debugging : BuildFor::speed, context);
    plugins.push_back(Plugin::load(paths[i], names[i], std::move(library),
                                   thread_count(context.threads), limits));
  }
  if (arguments.takes(kTable) && arguments.has(kTable))
    table = std::make_unique<Table>(arguments.get(kTable).value());
}

std::vector<ChosenSolver> SolverFiles::solvers() const {
  std::vector<ChosenSolver> all;
  for (const auto& plugin : plugins) all.push_back(plugin->chosen());
  if (table) all.push_back(as_chosen(*table));
  return all;
}

std::vector<ChosenSolver> named_solvers(const Arguments& arguments, const SolverFiles& files) {
  std::vector<ChosenSolver> named;
  if (!arguments.has(kSolvers)) return named;
  for (const std::string& name :
       split_at_commas(arguments.get(kSolvers).value(), plugin_names(arguments.texts(kPlugin)))) {
    const auto has_name = [&](const ChosenSolver& file) { return file.solver->name() == name; };
    if (std::ranges::none_of(files.solvers(), has_name))
      named.push_back(builtin_choice(find_solver(name)));
  }
  return named;
}

}  // namespace firenet::cli
